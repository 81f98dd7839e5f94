#include "models/lint/lint_sites.h"

#include "models/lint/list_faults.h"
#include "models/lint/run_faults.h"
#include "models/lint/site_faults.h"
#include "models/lint/unmatched_entries.h"
#include "models/suite/test_index.h"

#include <algorithm>

namespace crosshatch {

LintReport lintSites(SuiteSources& sources, const Ledger& ledger, std::span<const MatrixPtr> runs,
                     const std::stop_token& stop)
{
    LintFindings findings;
    addFaults(ledger.faults, findings);
    addSiteFaults(ledger, findings);
    addListFaults(sources.index().lists(stop).lists, sources.trees().front()->files(), findings);
    if (!runs.empty()) {
        addRunFaults(sources, ledger, runs, findings, stop);
        addUnmatchedEntries(sources, ledger, runs, findings, stop);
    }

    // Lists act together, so all were read, whatever files the ledger is of.
    std::set<std::pair<bool, std::string_view>> files;
    for (const DeclaredSite& site : ledger.sites)
        files.emplace(site.location.file->inRepository, site.location.file->path);
    for (const SiteFault& fault : ledger.faults)
        files.emplace(fault.location.file->inRepository, fault.location.file->path);
    std::erase_if(findings, [&](const LintFinding& finding) {
        return !files.contains({finding.location.file->inRepository, finding.location.file->path});
    });
    return {tidied(std::move(findings)), sources.takeWarnings(ledger.warnings)};
}

} // namespace crosshatch
