#include "models/lint/lint_finding.h"

#include <algorithm>

namespace crosshatch {

void addFaults(const std::vector<SiteFault>& faults, LintFindings& findings)
{
    for (const auto& [kind, location, message, related] : faults) {
        findings.push_back({kind, location, message});
        if (related)
            findings.back().related.push_back(*related);
    }
}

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
        }
        kept.push_back(std::move(finding));
    }
    return kept;
}

} // namespace crosshatch
