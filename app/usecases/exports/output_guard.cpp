#include "app/usecases/exports/output_guard.h"

#include "app/usecases/results/saved_queries.h"
#include "importers/exports/export_format.h"
#include "importers/history/folder_tree.h"
#include "importers/history/git_index.h"
#include "importers/results/bundle.h"
#include "importers/results/reports/configuration.h"
#include "models/domain/paths.h"
#include "models/domain/text.h"
#include "models/files/locations.h"
#include "models/files/save_file.h"
#include "models/store/store.h"
#include "models/suite/list_files.h"
#include "models/suite/source_reader.h"

#include <sys/stat.h>

#include <algorithm>
#include <fstream>

// Each function says what a file is, as in "a Python source", or nothing if it has no objection.
namespace crosshatch {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const fs::path& one, const fs::path& other)
{
    std::error_code unknown;
    return fs::equivalent(one, other, unknown) || destinationOf(one) == destinationOf(other);
}

/// The file's paths inside the folder: as given, where links lead, and those of its hard links.
std::set<std::string> pathsInside(const fs::path& folder, const fs::path& file)
{
    std::set<std::string> paths;
    const fs::path root = destinationOf(folder);
    const auto add = [&](const fs::path& path) {
        if (const auto inside = path.lexically_relative(root);
            !inside.empty() && *inside.begin() != "..")
            paths.insert(inside);
    };
    add(destinationOf(file));
    add(destinationOf(plainAbsolute(file).parent_path()) / file.filename());
    std::error_code failure;
    if (!fs::is_regular_file(file, failure) || fs::hard_link_count(file, failure) < 2)
        return paths;
    for (fs::recursive_directory_iterator
             entry(root, fs::directory_options::skip_permission_denied, failure),
         end;
         !failure && entry != end; entry.increment(failure)) {
        if (std::error_code unknown; fs::equivalent(*entry, file, unknown))
            add(*entry);
    }
    return paths;
}

bool isDatabase(const fs::path& file)
{
    constexpr std::string_view magic = "SQLite format 3";
    std::string head(magic.size(), '\0');
    std::error_code unknown;
    return fs::is_regular_file(file, unknown)
           && std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head))
           && head == magic;
}

std::string asStore(const fs::path& file, const fs::path& store)
{
    // The open store comes first: closing a descriptor of it would drop SQLite's locks.
    if (isSameFile(file, store))
        return "the store itself";
    const std::string path = destinationOf(file);
    for (const std::string suffix : {"-wal", "-shm", "-journal"}) {
        if (isSameFile(file, destinationOf(store).string() + suffix))
            return "a part of the store";
        if (path.ends_with(suffix) && isDatabase(path.substr(0, path.size() - suffix.size())))
            return "a part of a store";
    }
    return isDatabase(file) ? "a store, a backup or another database" : "";
}

std::string asSetting(const fs::path& file)
{
    if (file.filename() == configurationName)
        return "the name of Crosshatch's settings";
    for (auto folder = fs::current_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (isSameFile(file, folder / configurationName))
            return "a file of settings";
    }
    fs::path folder;
    try {
        folder = settingsFolder();
    } catch (const Error&) {
        // With no home folder, there are no saved queries either.
        return "";
    }
    if (isSameFile(file, queriesFile()))
        return "the file of saved queries";
    return pathsInside(folder, file).empty() ? "" : "among Crosshatch's own settings";
}

/// Crosshatch writes none of these, wherever they lie.
std::string asSourceByName(const fs::path& path)
{
    const auto name = lowered(path.filename().string());
    if (name.ends_with(".py") || name.ends_with(".pyi"))
        return "a Python source";
    if (otherLanguageOf(name))
        return "a C++ source";
    if (name.ends_with(".toml"))
        return "a file of settings";
    return isMarkerFile(path.string()) ? "a marker of a test" : "";
}

bool isNamedAsReport(const std::string& path)
{
    const auto extension = lowered(afterLast(path, '.'));
    return isWordOf("md markdown html htm csv json jsonl txt svg png", extension);
}

std::string asSourceIn(const fs::path& folder, const std::string& path)
{
    if (auto what = asSourceByName(path); !what.empty())
        return what;
    if (path.ends_with(".py.patch") || path.ends_with(".py.diff"))
        return "a vendor's patch";
    if ((path.ends_with(".json") || isDeselectFile(path) || isListOfOtherLanguage(path))
        && !sourceReader()
                .scan({std::make_shared<FolderTree>(folder)}, 0, {path}, {})
                .sites.empty())
        return "a list of skipped tests";
    return "";
}

std::string asPartOfRepository(const fs::path& file, const fs::path& folder)
{
    std::optional<Repository> repository;
    try {
        repository.emplace(folder);
    } catch (const Error&) {
        // The work itself says so, if it needs a repository.
        return "";
    }
    const bool isBare = repository->workingTree().empty();
    for (const std::string& path : pathsInside(isBare ? folder : repository->workingTree(), file)) {
        // A project may well commit a report, and write it again.
        if (isNamedAsReport(path))
            continue;
        if (isBare || path == ".git" || path.starts_with(".git/")) {
            if (!path.ends_with(".patch") && !path.ends_with(".diff"))
                return "one of git's own files";
        } else if (trackedFilesOf(*repository).contains(path)) {
            return "a file that the repository tracks";
        }
    }
    return "";
}

std::string asSource(const fs::path& file, const SourceOptions& sources)
{
    for (const fs::path& path : {plainAbsolute(file), destinationOf(file)}) {
        if (auto what = asSourceByName(path); !what.empty())
            return what;
    }
    auto folders = sources.folders;
    if (!sources.repository.empty())
        folders.push_back(sources.repository);
    for (const fs::path& folder : folders) {
        for (const std::string& path : pathsInside(folder, file)) {
            if (auto what = asSourceIn(folder, path); !what.empty())
                return what;
        }
    }
    return sources.repository.empty() ? "" : asPartOfRepository(file, sources.repository);
}

bool storeHasReport(const fs::path& storeFile, const fs::path& file, const ReportInfo& report)
{
    if (!fs::exists(storeFile))
        return false;
    const Store store(storeFile);
    const auto isIt = [&, path = destinationOf(file).string()](const ReportInfo& stored) {
        return stored.digest == report.digest || path.ends_with("/" + stored.path);
    };
    return std::ranges::any_of(store.runs(), [&](const RunInfo& run) {
        return std::ranges::any_of(store.loadTexts(run.id).reports, isIt);
    });
}

/// An export of an imported run has the same runs, but was written after the import.
bool storeImportedExport(const fs::path& storeFile, const fs::path& file, std::string_view bytes)
{
    struct stat status {};
    if (!fs::exists(storeFile) || stat(file.c_str(), &status) != 0)
        return false;
    const auto runs = Store(storeFile).runs();
    std::vector<ExportedRun> exported;
    try {
        exported = decodeExport(bytes, file).runs;
    } catch (const Error&) {
        return false;
    }
    return std::ranges::any_of(runs, [&](const RunInfo& run) {
        return run.importedAt >= status.st_mtime
               && std::ranges::any_of(exported, [&](const ExportedRun& one) {
                      return run.source == "export\n" + one.name;
                  });
    });
}

/// By what it holds, since a run does not keep where its files lie, and they may have moved.
std::string asResults(const fs::path& file, const fs::path& store, bool writesExport)
{
    std::optional<Reading> first;
    const auto takeFirst = [&](Reading reading) {
        if (reading.reports.empty() && reading.jobs.empty() && reading.lists.empty()
            && reading.exported.empty())
            return;
        first = std::move(reading);
        throw Cancelled();
    };
    try {
        const fs::path real = destinationOf(file);
        readBundleFile(
            {real, real.parent_path().filename() / real.filename(), fs::file_size(real)},
            [](std::size_t) {}, takeFirst);
    } catch (const Cancelled&) {
        // The rest of an archive would tell no more.
    }
    if (!first)
        return "";
    if (!first->inner.empty())
        return "a bundle of test results";
    if (!first->exported.empty()) {
        if (!writesExport)
            return "an export of runs";
        return storeImportedExport(store, file, first->exported) ? "an export that was imported"
                                                                 : "";
    }
    if (first->reports.empty())
        return "a list of jobs or tests";
    // An earlier output may quote a log, or look like a damaged report.
    const ReportInfo& report = first->reports.front().info;
    const bool isDoubtful = report.evidence == Evidence::Log || !first->holdsResults();
    return !isDoubtful || storeHasReport(store, file, report) ? "a report of test results" : "";
}

std::string objectionTo(const fs::path& file, const OutputContext& context)
{
    const fs::path store = storePath(context.store);
    auto what = asStore(file, store);
    if (what.empty())
        what = asSetting(file);
    if (std::error_code unknown; !what.empty() || !fs::is_regular_file(file, unknown))
        return what;
    what = asSource(file, context.sources);
    if (what.empty() && !fs::is_empty(file))
        what = asResults(file, store, context.writesExport);
    return what;
}

} // namespace

void requireSafeOutput(const fs::path& file, const OutputContext& context)
{
    if (const auto what = objectionTo(file, context); !what.empty())
        throw Error(file.string(), "is " + what + ", so nothing was written; choose another file");
}

} // namespace crosshatch
