#include "app/usecases/results/saved_queries.h"

#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"
#include "models/files/folder_lock.h"
#include "models/files/locations.h"
#include "models/files/save_file.h"

#include <algorithm>
#include <fstream>

namespace crosshatch {
namespace {

/// For all the time between reading the file and writing it.
FolderLock lockQueries()
{
    std::filesystem::create_directories(settingsFolder());
    return FolderLock(destinationOf(queriesFile()).parent_path());
}

/// Each is "name = query", a comment or blank.
std::vector<std::string> queryLines()
{
    std::vector<std::string> lines;
    std::ifstream file(queriesFile(), std::ios::binary);
    if (!file && std::filesystem::exists(queriesFile()))
        throw Error(queriesFile().string(), "cannot be read");
    for (std::string line; std::getline(file, line);) {
        line.erase(0, byteOrderMarkSize(line));
        lines.emplace_back(trimmed(line));
    }
    if (file.bad())
        throw Error(queriesFile().string(), "cannot be read");
    return lines;
}

std::string queryNameIn(std::string_view line)
{
    return line.starts_with('#') ? "" : lowered(trimmed(line.substr(0, line.find('='))));
}

void writeQueryLines(const std::vector<std::string>& lines)
{
    // Through a link it would be written in place, and a reader might see half of it.
    saveFile(destinationOf(queriesFile()), joined(lines, "\n") + (lines.empty() ? "" : "\n"));
}

} // namespace

std::filesystem::path queriesFile()
{
    return settingsFolder() / "queries";
}

std::vector<SavedQuery> loadSavedQueries()
{
    auto queries = builtInQueries();
    std::size_t number = 0;
    for (const std::string& line : queryLines()) {
        ++number;
        if (line.empty() || line.starts_with('#'))
            continue;
        if (queryNameIn(line).empty() || !contains(line, "=")
            || line.find('\0') != std::string::npos)
            throw Error(queriesFile().string() + ":" + std::to_string(number),
                        "not \"name = query\" in UTF-8");
        // The user's keeps its meaning if a later version builds in one of that name.
        std::erase_if(queries,
                      [&](const SavedQuery& query) { return query.name == queryNameIn(line); });
        queries.push_back(
            {queryNameIn(line), std::string(trimmed(line.substr(line.find('=') + 1)))});
    }
    return queries;
}

void saveQuery(const std::string& name, const std::string& text)
{
    const auto fits = [](char c) { return isAlphanumeric(c) || c == '-' || c == '_'; };
    if (name.empty() || !std::ranges::all_of(name, fits))
        throw Error("a query's name has only letters, digits, - and _");
    if (trimmed(text).empty() || firstLine(trimmed(text)) != trimmed(text))
        throw Error("a saved query is one line of text");
    const FolderLock lock = lockQueries();
    auto queries = loadSavedQueries();
    queries.insert(queries.begin(), {lowered(name), text});
    withSavedQueries(parseQuery(text), queries);

    auto lines = queryLines();
    std::erase_if(lines,
                  [&](const std::string& line) { return queryNameIn(line) == lowered(name); });
    lines.push_back(lowered(name) + " = " + std::string(trimmed(text)));
    writeQueryLines(lines);
}

void removeSavedQuery(const std::string& name)
{
    const FolderLock lock = lockQueries();
    auto lines = queryLines();
    if (std::erase_if(lines,
                      [&](const std::string& line) { return queryNameIn(line) == lowered(name); })
        == 0)
        throw Error("you have saved no query \"" + name + "\"");
    writeQueryLines(lines);
}

} // namespace crosshatch
