#include "models/lint/lint_sites.h"

#include "models/domain/parallel.h"
#include "models/lint/faults.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

/// Sorts by place. A place keeps one finding of a kind, and none that a graver one there explains.
LintFindings tidied(LintFindings findings)
{
    using enum SiteFault::Kind;
    std::ranges::stable_sort(findings, {}, [](const LintFinding& one) {
        const Location& at = one.location;
        return std::tuple(!at.file->inRepository, std::string_view(at.file->path), at.begin,
                          one.kind != Malformed, one.kind);
    });
    LintFindings kept;
    for (LintFinding& finding : findings) {
        if (!kept.empty() && SiteKey(kept.back().location) == SiteKey(finding.location)) {
            const LintFinding& earlier = kept.back();
            const bool isRepeat =
                earlier.kind == finding.kind
                && (finding.kind != Malformed || earlier.message == finding.message);
            if (isRepeat || (earlier.kind == Duplicate && finding.kind == Shadowed)
                || (earlier.kind == Malformed && finding.kind == MatchesNothing))
                continue;
            if (earlier.kind == Shadowed && finding.kind == MatchesNothing)
                kept.pop_back();
        }
        kept.push_back(std::move(finding));
    }
    return kept;
}

/// A narrow site with a reason of its own is meant to outlive the broad one above it.
bool isCoveredOnPurpose(const LintFinding& finding, const Ledger& ledger)
{
    if (finding.kind != SiteFault::Kind::Shadowed || finding.related.empty())
        return false;
    const auto site = ledger.indexOf(finding.location);
    const auto cover = ledger.indexOf(finding.related.front());
    return site && cover && !losesNothing(ledger.sites[*site], ledger.sites[*cover]);
}

/// A decorator or a call stands at its tests, so it cannot name one that is gone.
bool mayNameTests(const SkipSite& site)
{
    return site.kind.is(SiteTrait::NamesTest)
           || !(site.kind.is(SiteTrait::Decorates) || site.kind.is(SiteTrait::Call));
}

/// That a run lacks a test proves nothing, since it may be partial; that it has one does.
void addNamesOfRuns(DefinedNames& names, std::span<const MatrixPtr> runs)
{
    for (const MatrixPtr& run : runs) {
        if (run->head().info.commit != runs.back()->head().info.commit)
            continue;
        for (const CellAddress at :
             run->resultsWhere([&](auto one) { return bool(run->after(one)); }))
            names.addReported(run->nameForm(at)->className, run->reported(at).name);
    }
}

} // namespace

void addFaults(const std::vector<SiteFault>& faults, LintFindings& findings)
{
    for (const auto& [kind, location, message, related] : faults) {
        findings.push_back({kind, location, message});
        if (related)
            findings.back().related.push_back(*related);
    }
}

LintReport lintSites(SuiteSources& sources, const Ledger& ledger, std::span<const MatrixPtr> runs,
                     const std::stop_token& stop)
{
    LintFindings findings;
    LintFindings ofRuns;
    // Finding names takes all files, so it is done beside the rest, and only if it can matter.
    const bool needsNames = std::ranges::any_of(ledger.sites, mayNameTests);
    std::optional<DefinedNames> names;
    forEachInParallel(needsNames ? 2 : 1, [&](std::size_t task) {
        if (task == 1)
            return addNamesOfRuns(names.emplace(sources.trees(), stop), runs);
        addFaults(ledger.faults, findings);
        addSiteFaults(ledger, findings);
        addListFaults(sources.index().lists(stop).lists, sources.trees().front()->files(),
                      findings);
        if (!runs.empty()) {
            addRunFaults(sources, ledger, runs, ofRuns, stop);
            addUnknownOperators(sources, ledger, runs, ofRuns, stop);
        }
    });
    if (names)
        addDeadNames(sources, ledger, *names, findings, stop);
    std::ranges::move(ofRuns, std::back_inserter(findings));

    // Lists act together, so all were read, whatever files the ledger is of.
    std::set<std::pair<bool, std::string_view>> files;
    for (const DeclaredSite& site : ledger.sites)
        files.emplace(site.location.file->inRepository, site.location.file->path);
    for (const SiteFault& fault : ledger.faults)
        files.emplace(fault.location.file->inRepository, fault.location.file->path);
    std::erase_if(findings, [&](const LintFinding& finding) {
        return !files.contains({finding.location.file->inRepository, finding.location.file->path})
               || isCoveredOnPurpose(finding, ledger);
    });
    return {tidied(std::move(findings)), sources.takeWarnings(ledger.warnings)};
}

} // namespace crosshatch
