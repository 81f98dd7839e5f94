#include "app/usecases/sources/sources.h"

#include "app/usecases/sources/revision_that_ran.h"
#include "importers/cache/site_cache.h"
#include "importers/history/checkout_tree.h"
#include "importers/history/folder_tree.h"
#include "importers/history/introducing_diff.h"
#include "importers/history/line_blame.h"
#include "importers/history/links.h"
#include "importers/history/origin_finder.h"
#include "importers/history/revision_tree.h"
#include "models/domain/parallel.h"
#include "models/domain/paths.h"
#include "models/files/locations.h"
#include "models/suite/source_reader.h"
#include "models/triage/causes/recorded_causes.h"
#include "models/triage/causes/tracing.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::unique_ptr<SiteCache> cacheFor(const SourceOptions& options, const SourceTrees& trees,
                                    const std::string& commit)
{
    CacheKey place;
    place.add(commit.empty() ? plainAbsolute(options.repository).string() : "");
    for (const auto& folder : options.folders)
        place.add(plainAbsolute(folder).string());
    try {
        return std::make_unique<SiteCache>(DiskCache(cacheFolder() / "sites"), trees, commit,
                                           place.parts());
    } catch (const Error&) {
        // With no home folder, there is no cache.
        return nullptr;
    }
}

/// The indexes of the sites that each thread is to trace. Each walks the commits for itself, which
/// pays only for many files.
std::vector<std::vector<std::size_t>> sharesByFile(std::span<const Location> sites)
{
    constexpr std::size_t filesPerThread = 8;
    std::map<std::string_view, std::vector<std::size_t>> byFile;
    for (std::size_t at = 0; at < sites.size(); ++at) {
        if (sites[at].file->inRepository)
            byFile[sites[at].file->path].push_back(at);
    }
    std::vector<std::vector<std::size_t>> shares(shareCountFor(byFile.size(), filesPerThread));
    for (std::size_t file = 0; const auto& [path, indexes] : byFile) {
        auto& share = shares[file++ % shares.size()];
        share.insert(share.end(), indexes.begin(), indexes.end());
    }
    return shares;
}

/// All that explain() asks of a matrix.
CacheKey questionAbout(const Matrix& matrix, std::span<const CellAddress> cells,
                       bool ignoresRecordings)
{
    CacheKey question;
    question.add(ignoresRecordings ? "read causes" : "causes");
    for (const ReportInfo& report : matrix.head().texts.reports) {
        if (!report.recording)
            continue;
        for (const auto& [path, digest] : report.recording->digests)
            question.add(path).add(digest);
        for (const auto& [flag, value] : report.recording->run.flags)
            question.add(flag).add(value);
    }
    for (const CellAddress at : cells) {
        const auto [nameForm, name] = supposedNameForm(matrix, at);
        question.add(nameForm.file).add(nameForm.className).add(nameForm.device);
        question.add(nameForm.token).add(name).add(matrix.columns()[at.column].name);
        question.add(whyOmitted(matrix, at)).add(nameOf(matrix.after(at).outcome));
        if (const auto recorded = matrix.recordedAt(at))
            question.add("recorded").add(recorded->causes);
        question.add(matrix.message(at));
        for (const auto& [path, line] : skipPlacesOf(matrix, at))
            question.add(path).add(std::to_string(line));
    }
    return CacheKey().add(digestOf(question.parts()));
}

} // namespace

Sources::Sources(const SourceOptions& options, const std::string& runCommit)
    : m_folder(options.repository)
{
    auto revision = options.revision.empty() ? runCommit : options.revision;
    std::optional<Repository> repository;
    std::error_code unknown;
    if (!options.mayLackGit || !revision.empty() || exists(m_folder / ".git", unknown)
        || exists(m_folder / "objects", unknown))
        repository.emplace(m_folder);
    if (revision.empty() && repository && repository->workingTree().empty())
        revision = "HEAD";
    m_revisionLabel = revision.empty() ? "the working tree" : revision;

    if (!repository) {
        m_trees.push_back(
            std::make_shared<FolderTree>(m_folder, FolderTree::LockedFolders::Refused));
    } else if (revision.empty()) {
        m_trees.push_back(std::make_shared<CheckoutTree>(m_folder));
    } else {
        m_commit = repository->resolve(revision);
        m_trees.push_back(std::make_shared<RevisionTree>(*repository, m_commit));
    }
    for (const auto& folder : options.folders)
        m_trees.push_back(std::make_shared<FolderTree>(folder));
    if (!options.ignoresCache)
        m_cache = cacheFor(options, m_trees, m_commit);
    m_ignoresRecordings = options.ignoresRecordings;
    m_log = std::make_shared<ReadLog>();
    m_index = sourceReader().index(m_cache ? m_log->watch(m_trees) : m_trees);
    if (repository) {
        // With a handle of its own, since one thread may ask it while another reads the sources.
        m_history = std::make_unique<FileHistory>(Repository(m_folder), m_commit, m_trees.front());
        m_projectPage = repository->projectPage();
    }
}

Sources::Sources(const SourceOptions& options, const Matrix* run)
    : Sources(options, run ? revisionThatRan(options.repository, run->head()) : std::string())
{
}

Sources::~Sources() = default;

std::vector<Explanation> Sources::explainAll(const Matrix& matrix,
                                             std::span<const CellAddress> cells,
                                             const std::stop_token& stop)
{
    const CacheKey question =
        m_cache ? questionAbout(matrix, cells, m_ignoresRecordings) : CacheKey();
    if (auto known = m_cache ? m_cache->recall<Explanations>(question) : std::nullopt) {
        std::ranges::move(known->warnings, std::back_inserter(m_recalledWarnings));
        return std::move(known->ofCells);
    }
    prepareTracing(*m_index, matrix, cells, stop);
    Explanations found;
    found.ofCells.reserve(cells.size());
    for (const CellAddress at : cells)
        found.ofCells.push_back(explain(matrix, at, stop));
    found.warnings = m_index->warnings();
    if (m_cache && !cells.empty())
        m_cache->keep(question, encodeSites(found), *m_log);
    return std::move(found.ofCells);
}

std::vector<Origin> Sources::originsOf(std::span<const Location> sites, const std::stop_token& stop)
{
    if (!m_history)
        return std::vector<Origin>(sites.size());
    const OriginMemory memory = m_cache ? m_cache->originMemory() : OriginMemory();
    const auto shares = sharesByFile(sites);
    if (shares.size() == 1)
        return findOrigins(*m_history, sites, memory, stop);
    std::vector<Origin> origins(sites.size());
    forEachInParallel(shares.size(), [&](std::size_t share) {
        std::vector<Location> own;
        own.reserve(shares[share].size());
        for (const std::size_t at : shares[share])
            own.push_back(sites[at]);
        FileHistory history = m_history->forAnotherThread();
        for (auto at = shares[share].begin();
             Origin & one : findOrigins(history, own, memory, stop))
            origins[*at++] = std::move(one);
    });
    return origins;
}

std::vector<Link> Sources::linksOf(const Location& site) const
{
    return linksIn(std::string(site.text()) + " " + commentOf(site),
                   site.file->inRepository ? m_projectPage : "");
}

std::vector<Origin> Sources::blame(const SourceFile& file, std::uint32_t first, std::uint32_t last,
                                   const std::stop_token& stop)
{
    if (!m_history)
        throw Error(m_folder.string(), "not a git repository, so it has no history");
    return blameLines(*m_history, file, first, last, stop);
}

std::string Sources::introducingDiff(const Origin& origin)
{
    if (!m_history)
        throw Error(m_folder.string(), "not a git repository, so it has no history");
    return crosshatch::introducingDiff(*m_history, origin);
}

std::vector<Diagnostic> Sources::takeWarnings(std::vector<Diagnostic> others)
{
    auto all = m_index->warnings();
    all.insert(all.end(), m_recalledWarnings.begin(), m_recalledWarnings.end());
    for (const Diagnostic& warning : all) {
        if (std::ranges::count(m_warningsTaken, warning) > 0)
            continue;
        m_warningsTaken.push_back(warning);
        if (std::ranges::count(others, warning) == 0)
            others.push_back(warning);
    }
    return others;
}

} // namespace crosshatch
