#include "app/usecases/sources/ledger.h"

#include "importers/cache/site_cache.h"
#include "models/domain/parallel.h"
#include "models/domain/text.h"
#include "models/suite/source_reader.h"
#include "models/suite/unreadable_source.h"
#include "models/triage/causes/site_reach.h"
#include "models/triage/causes/tracing.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::vector<std::string> filesUnder(const std::vector<std::string>& files, const std::string& path)
{
    auto wanted = std::filesystem::path(path).lexically_normal().generic_string();
    if (wanted.ends_with('/'))
        wanted.pop_back();
    std::vector<std::string> found;
    std::ranges::copy_if(files, std::back_inserter(found), [&](const std::string& file) {
        return wanted == "." || file == wanted || file.starts_with(wanted + "/");
    });
    return found;
}

/// A ledger is of all sites, so it does not go on past a file that cannot be read.
class IndispensableTree final : public SourceTree {
public:
    explicit IndispensableTree(std::shared_ptr<const SourceTree> tree) : m_tree(std::move(tree)) {}

    std::optional<std::string> read(const std::string& path) const override
    try {
        return m_tree->read(path);
    } catch (const Error& error) {
        throw UnreadableSource(error.what());
    }
    std::vector<std::string> files() const override { return m_tree->files(); }

private:
    std::shared_ptr<const SourceTree> m_tree;
};

void scanOnAllCores(SourceTrees trees, std::size_t tree, const std::vector<std::string>& files,
                    std::vector<Ledger>& parts, const std::stop_token& stop)
{
    constexpr std::size_t filesPerThread = 32;
    const std::size_t threads = shareCountFor(files.size(), filesPerThread);
    std::vector<std::vector<std::string>> shares(threads);
    for (std::size_t at = 0; at < files.size(); ++at)
        shares[at % threads].push_back(files[at]);
    const auto first = parts.size();
    parts.resize(first + threads);
    trees[tree] = std::make_shared<IndispensableTree>(trees[tree]);
    forEachInParallel(threads, [&](std::size_t share) {
        parts[first + share] = sourceReader().scan(trees, tree, shares[share], stop);
    });
}

Ledger scanLedger(Sources& sources, const LedgerScope& scope, ReadLog& log,
                  const std::stop_token& stop)
{
    const SourceTrees trees = log.watch(sources.trees());
    std::vector<Ledger> parts;
    auto unmatched = scope.paths;
    for (std::size_t tree = 0; tree < (scope.withSourceFolders ? sources.trees().size() : 1);
         ++tree) {
        auto files = trees[tree]->files();
        if (!scope.paths.empty()) {
            std::set<std::string> chosen;
            for (const std::string& path : scope.paths) {
                const auto found = filesUnder(files, path);
                chosen.insert(found.begin(), found.end());
                if (!found.empty())
                    std::erase(unmatched, path);
            }
            files.assign(chosen.begin(), chosen.end());
        }
        scanOnAllCores(trees, tree, files, parts, stop);
    }
    if (!unmatched.empty())
        throw Error(unmatched.front(), "no such file or folder in " + sources.revisionLabel()
                                           + "; paths are relative to the repository");
    return mergedLedger(std::move(parts));
}

Ledger ledgerOfSources(Sources& sources, const LedgerScope& scope, const Matrix* run,
                       const std::stop_token& stop)
{
    CacheKey question;
    question.add(scope.withSourceFolders ? "all sites" : "sites");
    for (const std::string& path : scope.paths)
        question.add(path);
    const SiteCache* cache = sources.cache();
    if (auto known = cache ? cache->recall<Ledger>(question) : std::nullopt)
        return std::move(*known);
    const auto log = std::make_shared<ReadLog>();
    // Once for its lists, and once for its other sites.
    sources.trees().front()->expectRereading();
    Ledger ledger;
    // The run's skips are traced next. Done side by side, the two share their parses.
    forEachInParallel(run ? 2 : 1, [&](std::size_t task) {
        const auto isMuted = [&](CellAddress at) { return hasCause(run->after(at).outcome); };
        if (task == 0)
            ledger = scanLedger(sources, scope, *log, stop);
        else
            prepareTracing(sources.index(), *run, run->resultsWhere(isMuted), stop);
    });
    if (cache)
        cache->keep(question, encodeSites(ledger), *log);
    return ledger;
}

} // namespace

Ledger readLedger(Sources& sources, const LedgerScope& scope, const Matrix* run,
                  const std::stop_token& stop)
{
    std::vector<Ledger> parts;
    parts.push_back(ledgerOfSources(sources, scope, run, stop));
    auto recorded = run ? sitesOnlyRecorded(parts[0], sources, *run, stop) : Ledger();
    std::erase_if(recorded.sites, [&](const DeclaredSite& site) {
        const auto holdsIt = [&](const std::string& path) {
            return !filesUnder({site.location.file->path}, path).empty();
        };
        return !scope.paths.empty() && std::ranges::none_of(scope.paths, holdsIt);
    });
    if (recorded.sites.empty())
        return std::move(parts[0]);
    parts.push_back(std::move(recorded));
    return mergedLedger(std::move(parts));
}

bool holdsSources(const Sources& sources, const LedgerScope& scope)
{
    for (const auto& tree : sources.trees()) {
        auto files = tree->files();
        std::erase_if(files, [](const std::string& path) {
            return !path.ends_with(".py") && !otherLanguageOf(path);
        });
        if (scope.paths.empty() ? !files.empty()
                                : std::ranges::any_of(scope.paths, [&](const std::string& path) {
                                      return !filesUnder(files, path).empty();
                                  }))
            return true;
        if (!scope.withSourceFolders)
            break;
    }
    return false;
}

std::vector<SiteRange> filesOf(const Ledger& ledger)
{
    const auto holderOf = [&](std::size_t at) {
        const DeclaredSite& site = ledger.sites[at];
        const std::string_view path = site.location.file->path;
        return site.kind.is(SiteTrait::File) ? beforeLast(path, '/') : path;
    };
    std::vector<SiteRange> ranges;
    for (std::size_t at = 0; at < ledger.sites.size(); ++at) {
        if (at == 0 || holderOf(at) != holderOf(at - 1))
            ranges.push_back({at, 0});
        ++ranges.back().count;
    }
    return ranges;
}

std::vector<Origin> originsOf(Sources& sources, const Ledger& ledger, const std::stop_token& stop)
{
    std::vector<Location> places(ledger.sites.size());
    std::ranges::transform(ledger.sites, places.begin(), &DeclaredSite::location);
    return sources.originsOf(places, stop);
}

std::vector<Origin> blameOf(Sources& sources, const Ledger& ledger, const std::stop_token& stop)
{
    std::vector<Origin> origins;
    for (auto first = ledger.sites.begin(); first != ledger.sites.end();) {
        const Location& top = first->location;
        const auto end = std::find_if(first, ledger.sites.end(), [&](const DeclaredSite& site) {
            return site.location.file->path != top.file->path
                   || site.location.file->inRepository != top.file->inRepository;
        });
        const auto lines = sources.blame(*top.file, top.line, end[-1].location.line, stop);
        for (; first != end; ++first)
            origins.push_back(lines.at(first->location.line - top.line));
    }
    return origins;
}

} // namespace crosshatch
