#include "importers/results/column_choice.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"

#include <algorithm>
#include <functional>

namespace crosshatch {
namespace {

/// The words of a folder or file name. Runners name folders after test files, and "test_cuda" says
/// nothing of where it ran, so such names have none.
std::vector<std::string> wordsOf(std::string_view name)
{
    auto text = lowered(name);
    const auto at = text.find("test_");
    const bool aboutResults = contains(text, "result") || contains(text, "report");
    if (at != std::string::npos && (at == 0 || text[at - 1] == '.') && !aboutResults)
        return {};
    std::ranges::replace_if(text, std::not_fn(isAlphanumeric), ' ');
    const auto words = split(text, " ");
    return {words.begin(), words.end()};
}

/// Empty unless the name holds exactly one, with or without a version as in "cuda12".
std::string knownBackendIn(std::string_view name)
{
    std::set<std::string> backends;
    for (std::string& word : wordsOf(name)) {
        word.erase(word.find_last_not_of("0123456789") + 1);
        if (isKnownBackend(word))
            backends.insert(word);
    }
    return backends.size() == 1 ? *backends.begin() : "";
}

/// The paths of the folders around a file, innermost first.
std::vector<std::string_view> foldersOf(std::string_view path)
{
    std::vector<std::string_view> folders;
    for (path = beforeLast(path, '/'); !path.empty(); path = beforeLast(path, '/'))
        folders.push_back(path);
    return folders;
}

ColumnChoice byFolder(std::string column, std::string_view folder)
{
    return {std::move(column), "folder \"" + std::string(afterLast(folder, '/')) + "\""};
}

ColumnChoice fromKnownFolder(std::string_view path)
{
    for (const auto folder : foldersOf(path)) {
        if (auto backend = knownBackendIn(afterLast(folder, '/')); !backend.empty())
            return byFolder(std::move(backend), folder);
    }
    return {};
}

} // namespace

std::vector<std::string> ColumnChooser::candidateDevices(std::string_view path) const
{
    if (!m_givenColumn.empty())
        return {lowered(backendOf(m_givenColumn))};
    if (!fromKnownFolder(path).column.empty())
        return {};
    std::vector<std::string> candidates;
    for (const auto folder : foldersOf(path)) {
        const auto name = afterLast(folder, '/');
        auto words = wordsOf(name);
        if (words.size() > 1)
            words.push_back(lowered(name));
        std::ranges::copy_if(words, std::back_inserter(candidates),
                             [](const auto& word) { return word.size() > 1; });
    }
    return candidates;
}

void ColumnChooser::observe(const std::string& path, const std::string& device)
{
    if (isKnownBackend(device)) {
        if (fromKnownFolder(path).column.empty()) {
            m_devicesOfReport[path].insert(device);
            m_looseDevices.insert(device);
        }
        return;
    }
    for (const auto folder : foldersOf(path)) {
        const auto name = afterLast(folder, '/');
        if (lowered(name) == device || std::ranges::count(wordsOf(name), device) > 0)
            m_confirmedFolders.emplace(folder, device);
    }
}

ColumnChoice ColumnChooser::choose(const std::string& path, const std::string& device) const
{
    if (!m_givenColumn.empty())
        return {m_givenColumn, "--device"};
    if (auto choice = fromFolders(path); !choice.column.empty())
        return choice;
    if (isKnownBackend(device))
        return {device, "test names"};
    return fromNeighbours(path);
}

ColumnChoice ColumnChooser::fromFolders(std::string_view path) const
{
    if (auto choice = fromKnownFolder(path); !choice.column.empty())
        return choice;
    for (const auto folder : foldersOf(path)) {
        if (const auto found = m_confirmedFolders.find(folder); found != m_confirmedFolders.end())
            return byFolder(found->second, folder);
    }
    return {};
}

ColumnChoice ColumnChooser::fromNeighbours(const std::string& path) const
{
    const auto own = m_devicesOfReport.find(path);
    if (own != m_devicesOfReport.end() && own->second.size() == 1)
        return {*own->second.begin(), "test names"};
    const std::string fileName(afterLast(path, '/'));
    if (auto backend = knownBackendIn(fileName); !backend.empty())
        return {std::move(backend), "file \"" + fileName + "\""};
    if (m_looseDevices.size() == 1)
        return {*m_looseDevices.begin(), "test names"};
    return {"default", "no folder or test name tells the device"};
}

} // namespace crosshatch
