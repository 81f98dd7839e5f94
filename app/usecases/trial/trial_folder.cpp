#include "app/usecases/trial/trial_folder.h"

#include "app/usecases/recorder.h"
#include "importers/cache/disk_cache.h"
#include "importers/history/folder_tree.h"
#include "importers/results/json/json.h"
#include "importers/results/reports/trial_files.h"
#include "models/documents/json_object.h"
#include "models/domain/byte_order_mark.h"
#include "models/domain/ids.h"
#include "models/domain/recording.h"
#include "models/domain/text.h"
#include "models/files/save_file.h"

#include <algorithm>

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

constexpr const char* trialHeadName = "trial.json";

constexpr std::uint64_t trialFormatVersion = 1;

std::string lineOfTrialCell(const TrialCell& cell)
{
    std::vector<std::string_view> expected;
    std::ranges::transform(cell.expected, std::back_inserter(expected),
                           [](Outcome outcome) { return nameOf(outcome); });
    std::vector<JsonObject> sites;
    for (const auto& [path, line, fingerprint] : cell.sites)
        sites.emplace_back().add("path", path).add("line", line).add("fingerprint", fingerprint);
    JsonObject row;
    row.add("file", cell.key.file).add("suites", cell.key.suites);
    row.add("class", cell.key.className).add("name", cell.key.name);
    JsonObject json;
    json.add("test", cell.nodeId()).add("device", cell.key.column);
    json.add("role", trialRoleNames[raw(cell.role)]).add("before", nameOf(cell.before));
    json.add("expected", joined(expected, " ")).add("environment", cell.environment);
    json.add("path", cell.path).add("start", cell.start).add("file", cell.file);
    json.add("class", cell.className).add("name", cell.name);
    json.addTruth("names_device", cell.namesDevice).add("message", cell.message);
    return json.add("sites", sites).add("row", row).text() + "\n";
}

template <typename Enum, std::size_t Size>
Enum namedInTrial(const std::array<std::string_view, Size>& names, std::string_view name)
{
    if (const auto value = fromName<Enum>(names, name))
        return *value;
    throw Error("\"" + std::string(name) + "\" is none of " + joined(names, ", "));
}

TrialCell trialCellOf(const Json& json)
{
    const Json row = json["row"];
    TrialCell cell{{row["file"].string(), row["suites"].string(), row["class"].string(),
                    row["name"].string(), json["device"].string()},
                   json["file"].string(),
                   json["class"].string(),
                   json["name"].string(),
                   json["path"].string(),
                   json["start"].string(),
                   json["environment"].string(),
                   json["names_device"].isTrue(),
                   namedInTrial<TrialRole>(trialRoleNames, json["role"].text()),
                   namedInTrial<Outcome>(outcomeNames, json["before"].text()),
                   json["message"].string()};
    for (const auto name : split(json["expected"].text(), " "))
        cell.expected.push_back(namedInTrial<Outcome>(outcomeNames, name));
    for (const Json& site : json["sites"].items())
        cell.sites.push_back({site["path"].string(),
                              static_cast<std::uint32_t>(site["line"].number()),
                              site["fingerprint"].string()});
    return cell;
}

/// The id of the trial, and its trial.json.
std::pair<std::string, std::string> headOfTrial(const PlannedTrial& planned, std::string_view tests)
{
    const Trial& trial = planned.trial;
    std::vector<JsonObject> folders;
    for (const std::string& folder : trial.sourceFolders)
        folders.emplace_back().add("path", folder);
    std::vector<JsonObject> edits;
    for (const auto& [path, before, after] : trial.edits)
        edits.emplace_back()
            .add("path", path)
            .addOrNull("before", before)
            .addOrNull("after", after);
    std::vector<JsonObject> sources;
    for (const auto& [path, digest] : planned.sources)
        sources.emplace_back().add("path", path).add("digest", digest);
    JsonObject head;
    head.add("version", trialFormatVersion).add("kind", trialKindNames[raw(trial.kind)]);
    head.add("run", trial.run).add("project", trial.project).addOrNull("commit", trial.commit);
    head.add("timeout", trial.timeout).add("repeat", trial.repeat).add("folders", folders);
    head.add("tests", digestOfSource(tests)).add("edits", edits).add("sources", sources);
    const auto id = digestOf(head.text());
    return {id, head.add("id", id).text() + "\n"};
}

std::vector<fs::path> resultFilesIn(const fs::path& folder)
{
    std::vector<fs::path> files;
    if (fs::exists(folder / "results")) {
        for (const fs::path& file : fs::directory_iterator(folder / "results")) {
            if (file.extension() == ".jsonl")
                files.push_back(file);
        }
    }
    std::ranges::sort(files);
    return files;
}

void clearForTrial(const fs::path& folder, const std::string& id)
{
    if (!fs::exists(folder) || (fs::is_directory(folder) && fs::is_empty(folder)))
        return;
    if (!isTrialFolder(folder))
        throw Error(folder.string(), "exists, and is no trial; name a new or empty folder");
    if (!resultFilesIn(folder).empty() && readTrial(folder).id != id)
        throw Error(folder.string(),
                    "holds the results of another trial; remove it, or name another folder");
    for (const char* part : {"edits", "runner", "recorder"})
        fs::remove_all(folder / part);
}

std::string partOfTrial(const fs::path& folder, const std::string& name)
{
    auto text = FolderTree(folder).read(name);
    if (!text)
        throw Error(folder.string(), "is no trial: it has no " + name);
    return text->erase(0, byteOrderMarkSize(*text));
}

/// False if it is damaged.
bool addResultLine(const Json& line, TrialResults& results)
{
    if (line.has("outcome")) {
        const auto ending = fromName<TryEnding>(tryEndingNames, line["outcome"].text());
        const auto number = static_cast<std::size_t>(line["test"].number());
        const auto side = line["side"].text();
        if (!ending || line["test"].kind() != Json::Kind::Number || number >= results.cells.size()
            || (side != "with" && side != "without"))
            return false;
        CellTries& tries = results.cells[number];
        (side == "with" ? tries.with : tries.without)
            .push_back(
                {*ending, line["message"].string(), line["cause"].string(), line["at"].number()});
    } else if (line.has("again")) {
        const auto number = static_cast<std::size_t>(line["again"].number());
        if (number >= results.cells.size())
            return false;
        for (auto* side : {&results.cells[number].with, &results.cells[number].without})
            std::erase_if(*side, [](const TrialTry& one) {
                return one.ending == TryEnding::Absent || one.ending == TryEnding::Uncollected;
            });
    } else if (line.has("loaded")) {
        results.loaded.insert(line["loaded"].string());
    } else if (line.has("machine")) {
        results.machines.insert(line["machine"].string());
    } else if (line.has("only")) {
        for (const Json& column : line["only"].items())
            results.namedColumns.insert(column.string());
    } else if (line.has("warning")) {
        results.warnings.push_back({"", line["warning"].string()});
    }
    return true;
}

} // namespace

bool isTrialFolder(const fs::path& folder)
{
    std::error_code unknown;
    return is_regular_file(folder / trialHeadName, unknown)
           && is_directory(folder / "runner" / "crosshatch_trial", unknown);
}

void writeTrial(const PlannedTrial& planned, const fs::path& folder)
try {
    std::string tests;
    for (const TrialCell& cell : planned.trial.cells)
        tests += lineOfTrialCell(cell);
    const auto [id, head] = headOfTrial(planned, tests);
    clearForTrial(folder, id);
    const auto write = [&](const fs::path& path, std::string_view text) {
        fs::create_directories((folder / path).parent_path());
        saveFile(folder / path, text);
    };
    // These first, so that a folder which was left unfinished can be written again.
    fs::create_directories(folder / "runner" / "crosshatch_trial");
    write(trialHeadName, head);
    write("tests.jsonl", tests);
    write("edits.patch", planned.trial.diff);
    for (std::size_t number = 0; number < planned.editedTexts.size(); ++number) {
        if (!planned.trial.edits[number].after.empty())
            write(fs::path("edits") / std::to_string(number).append(trialFileMark),
                  planned.editedTexts[number]);
    }
    writeRecorder(folder / "recorder");
    for (const auto& [path, text] : runnerFiles())
        write(path == "run" ? fs::path(path) : fs::path("runner") / path, text);
    fs::permissions(folder / "run",
                    fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add);
} catch (const fs::filesystem_error& failure) {
    throw Error(failure.path1().string(),
                "cannot be written: " + lowered(failure.code().message()));
}

Trial readTrial(const fs::path& folder)
{
    const auto head = Json::parse(partOfTrial(folder, trialHeadName));
    const auto tests = partOfTrial(folder, "tests.jsonl");
    const auto diff = partOfTrial(folder, "edits.patch");
    if (head && (*head)["version"].number() > static_cast<std::int64_t>(trialFormatVersion))
        throw Error(folder.string(), "is a trial of a newer Crosshatch; upgrade to read it");
    try {
        if (!head || (*head)["id"].text().empty() || (*head)["repeat"].number() < 1)
            throw Error("trial.json cannot be read");
        const Json& json = *head;
        if (digestOfSource(tests) != json["tests"].text())
            throw Error("tests.jsonl has changed");
        Trial trial{json["id"].string(),
                    namedInTrial<TrialKind>(trialKindNames, json["kind"].text()),
                    json["run"].string(), json["project"].string(), json["commit"].string()};
        trial.timeout = static_cast<std::uint64_t>(json["timeout"].number());
        trial.repeat = static_cast<std::uint64_t>(json["repeat"].number());
        trial.diff = diff;
        for (const Json& one : json["folders"].items())
            trial.sourceFolders.push_back(one["path"].string());
        for (const Json& edit : json["edits"].items())
            trial.edits.push_back(
                {edit["path"].string(), edit["before"].string(), edit["after"].string()});
        JsonParser parser;
        for (const auto line : split(tests, "\r\n"))
            trial.cells.push_back(trialCellOf(parser.parse(std::string(line)).value_or(Json())));
        return trial;
    } catch (const Error& error) {
        throw Error(folder.string(), std::string("is a damaged trial: ") + error.what());
    }
}

TrialResults readTrialResults(const fs::path& folder, const Trial& trial)
try {
    TrialResults results{std::vector<CellTries>(trial.cells.size())};
    JsonParser parser;
    for (const fs::path& file : resultFilesIn(folder)) {
        const auto text = partOfTrial(file.parent_path(), file.filename());
        std::size_t damaged = 0;
        std::size_t foreign = 0;
        for (const auto line : split(text, "\r\n")) {
            const auto json = parser.parse(std::string(line));
            if (json && json->has("trial") && (*json)["trial"].text() != trial.id)
                ++foreign;
            else if (!json || !json->has("trial") || !addResultLine(*json, results))
                ++damaged;
        }
        if (damaged > 0)
            results.warnings.push_back(
                {file.string(), "left out " + counted(damaged, "damaged line")});
        if (foreign > 0)
            results.warnings.push_back(
                {file.string(), "left out " + counted(foreign, "line") + " of another trial"});
    }
    return results;
} catch (const fs::filesystem_error& failure) {
    throw Error(failure.path1().string(), "cannot be read: " + lowered(failure.code().message()));
}

} // namespace crosshatch
