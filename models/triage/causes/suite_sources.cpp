#include "models/triage/causes/suite_sources.h"

#include "models/triage/causes/recorded_causes.h"
#include "models/triage/causes/tracing.h"

namespace crosshatch {

namespace {

constexpr std::string_view recorderAdvice =
    "; the recorder would name the line: `crosshatch recorder -o DIR`, and run the tests with "
    "`PYTHONPATH=DIR pytest -p pytest_crosshatch --junitxml=FILE`";

} // namespace

std::string_view whyOmitted(const Matrix& matrix, CellAddress at)
{
    if (matrix.after(at))
        return {};
    const auto [nameForm, name] = supposedNameForm(matrix, at);
    if (const auto omission = matrix.omissionOf({&nameForm, name}, at.column))
        return omission == Omission::Deselected ? "pytest collected it, and it was deselected"
                                                : "pytest collected it, and ended before it ran";
    const bool isUnreported =
        !matrix.columns()[at.column].head || matrix.change(at) == Change::NotReported;
    return isUnreported ? "the report that would hold it is missing or damaged" : "";
}

Explanation SuiteSources::explain(const Matrix& matrix, CellAddress at, const std::stop_token& stop)
{
    const Outcome outcome = matrix.after(at).outcome;
    if (const auto omission = whyOmitted(matrix, at); !omission.empty())
        return {{}, std::string(omission)};
    const auto message = matrix.message(at);
    const Trace trace =
        (m_ignoresRecordings ? traceCell : traceRecordedCell)(*m_index, matrix, at, stop);
    Explanation explanation = explainTrace(trace, outcome, message);
    if (!explanation.causes.empty() || (!hasCause(outcome) && outcome != Outcome::Absent))
        return explanation;
    if (!trace.changedFile.empty())
        return {{},
                "its cause was recorded in " + trace.changedFile
                    + ", and the sources have another version of that file"};
    if (outcome == Outcome::Skip) {
        // Code that we cannot follow may apply it. Only a reason that no other site gives tells.
        const auto sites = m_index->sitesThatSay(message, matrix.nameForm(at)->file, stop);
        if (sites.size() == 1 && message != "Skipped!"
            && (!trace.test || sites[0].gate.condition.evaluate(trace.test->facts) != Truth::No))
            return {{{sites[0], Confidence::Possible}}};
    }
    if (!trace.test)
        explanation.unresolved = trace.failure;
    if (hasCause(outcome) && !matrix.recordingAt(at) && matrix.nameForm(at)->file.ends_with(".py"))
        explanation.unresolved += recorderAdvice;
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
