#include "models/triage/causes/suite_sources.h"

#include "models/triage/causes/tracing.h"

namespace crosshatch {

bool isUnreported(const Matrix& matrix, CellAddress at)
{
    return matrix.after(at).outcome == Outcome::Absent
           && (!matrix.columns()[at.column].head || matrix.change(at) == Change::NotReported);
}

Explanation SuiteSources::explain(const Matrix& matrix, CellAddress at, const std::stop_token& stop)
{
    const Outcome outcome = matrix.after(at).outcome;
    if (isUnreported(matrix, at))
        return {{}, "the report that would hold it is missing or damaged"};
    const auto message = matrix.message(at);
    const auto [test, failure, listed] = traceCell(*m_index, matrix, at, stop);
    Explanation explanation = test ? explainOutcome(*test, outcome, message)
                                   : Explanation{causesAmong(listed, outcome, message)};
    if (explanation.causes.empty() && outcome == Outcome::Skip) {
        // Code that we cannot follow may apply it. Only a reason that no other site gives tells.
        const auto sites = m_index->sitesThatSay(message, matrix.nameForm(at)->file, stop);
        if (sites.size() == 1 && message != "Skipped!"
            && (!test || sites[0].gate.condition.evaluate(test->facts) != Truth::No))
            return {{{sites[0], Confidence::Possible}}};
    }
    if (!test && explanation.causes.empty() && (hasCause(outcome) || outcome == Outcome::Absent))
        explanation.unresolved = failure;
    return explanation;
}

void SuiteSources::addOrigins(Explanation& explanation, const std::stop_token& stop)
{
    std::vector<Location> sites;
    sites.reserve(explanation.causes.size());
    for (const Cause& cause : explanation.causes)
        sites.push_back(cause.site.location);
    auto origins = originsOf(sites, stop);
    for (std::size_t at = 0; at < origins.size(); ++at)
        explanation.causes[at].origin = std::move(origins[at]);
}

} // namespace crosshatch
