#include "app/usecases/results/run_commits.h"

#include "app/usecases/results/stored_runs.h"
#include "importers/history/checkout.h"
#include "importers/history/named_revisions.h"
#include "models/domain/text.h"
#include "models/triage/failures/frame_sources.h"

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

/// Empty unless exactly one is named.
std::string commitNamedBy(const Run& run, const Repository& repository)
{
    std::set<std::string_view> words;
    const auto addWords = [&](std::string_view text) {
        for (const auto word : split(text, "/\\-_.@ ")) {
            // Shorter ones, and plain numbers such as those of jobs, match by chance.
            if (word.size() >= 7 && word.size() <= 40 && !std::ranges::all_of(word, isDigit)
                && word.find_first_not_of("0123456789abcdef") == word.npos)
                words.insert(word);
        }
    };
    addWords(run.info.name);
    for (const ReportInfo& report : run.texts.reports) {
        addWords(report.path);
        if (report.recording)
            addWords(report.recording->run.commit);
    }
    std::set<std::string> commits;
    for (const auto word : words) {
        if (const std::string id(word); hasCommit(repository, id))
            commits.insert(repository.resolve(id));
    }
    return commits.size() == 1 ? *commits.begin() : "";
}

std::string doubtAboutFiles(const Matrix& matrix, const FrameSources& files)
{
    std::set<std::string_view> reported;
    for (const NameForm& nameForm : matrix.head().texts.nameForms) {
        if (nameForm.file.ends_with(".py"))
            reported.insert(nameForm.file);
    }
    auto missing = reported;
    std::erase_if(missing,
                  [&](std::string_view file) { return files.hasFile(replaced(file, '\\', '/')); });
    if (2 * missing.size() <= reported.size())
        return "";
    return "they lack " + std::to_string(missing.size()) + " of its "
           + counted(reported.size(), "test file") + ", such as " + std::string(*missing.begin());
}

std::string doubtAboutLines(const std::filesystem::path& storeFile, const Matrix& matrix,
                            const FrameSources& files, const std::stop_token& stop)
{
    constexpr std::size_t mostClasses = 12;
    std::set<GroupId> sampled;
    for (const CellAddress at :
         matrix.resultsWhere([&](CellAddress one) { return isRed(matrix.after(one).outcome); })) {
        if (sampled.size() == mostClasses || !sampled.insert(matrix.groupOf(at.row)).second)
            continue;
        throwIfStopped(stop);
        const auto attempts = loadAttempts(storeFile, matrix, at);
        const auto parts = splitTraceback(attempts.empty() ? "" : attempts.back().traceback,
                                          matrix.reported(at).name);
        const auto own = std::ranges::find(parts, TracebackPart::Role::Test, &TracebackPart::role);
        const auto found = own == parts.end() ? std::nullopt : files.find(own->frame);
        if (found && found->fit != FrameSource::Fit::Same)
            return "a traceback quotes other code at " + found->location.file->path + ":"
                   + std::to_string(own->frame.line);
    }
    return "";
}

} // namespace

std::vector<NamedRevision> revisionsIn(const std::filesystem::path& repository,
                                       const std::stop_token& stop)
{
    return listRevisions(Repository(repository), stop);
}

std::vector<CommitOffer> offerCommits(const std::filesystem::path& repository, const Matrix& matrix)
{
    const Repository git(repository);
    std::vector<CommitOffer> offers;
    for (const Run* run : {matrix.base(), &matrix.head()}) {
        if (!run || !run->info.commit.empty())
            continue;
        auto revision = hasTag(git, run->info.name) ? run->info.name : commitNamedBy(*run, git);
        if (!revision.empty())
            offers.push_back({run->info.name, std::move(revision)});
    }
    return offers;
}

std::string doubtAboutSources(const std::filesystem::path& storeFile, const Matrix& matrix,
                              const Sources& sources, const std::stop_token& stop)
{
    const FrameSources files(sources.trees());
    auto doubt = doubtAboutFiles(matrix, files);
    return doubt.empty() ? doubtAboutLines(storeFile, matrix, files, stop) : doubt;
}

} // namespace crosshatch
