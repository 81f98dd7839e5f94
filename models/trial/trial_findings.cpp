#include "models/trial/trial_findings.h"

#include "models/triage/cell_keys.h"

#include <algorithm>

namespace crosshatch {

LintReport withTrialFindings(LintReport report, const Ledger& ledger, const SiteEvidence& evidence,
                             const Matrix* run)
{
    std::vector<LintFinding> added;
    std::vector<CellKey> keys;
    std::vector<std::size_t> owners;
    for (const DeclaredSite& site : ledger.sites) {
        const auto passed = evidence.passedWithout(site.location);
        if (passed.empty())
            continue;
        keys.insert(keys.end(), passed.begin(), passed.end());
        owners.resize(keys.size(), added.size());
        LintFinding& finding = added.emplace_back();
        finding.kind = SiteFault::Kind::Stale;
        finding.location = site.location;
        finding.message = "in a trial: " + evidence.of(site.location);
    }
    if (run) {
        for (const LocatedKey& one : locateKeys(*run, keys))
            added[owners[one.key]].cells.push_back(one.at);
        // It is of other tests or devices than this run's.
        std::erase_if(added, [](const LintFinding& finding) { return finding.cells.empty(); });
    }
    std::ranges::move(added, std::back_inserter(report.findings));
    std::ranges::stable_sort(report.findings, {},
                             [](const LintFinding& finding) { return SiteKey(finding.location); });
    return report;
}

} // namespace crosshatch
