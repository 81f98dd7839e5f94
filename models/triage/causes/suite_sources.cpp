#include "models/triage/causes/suite_sources.h"

#include "models/domain/text.h"
#include "models/suite/declared_site.h"
#include "models/triage/causes/recorded_causes.h"
#include "models/triage/causes/tracing.h"

#include <algorithm>
#include <array>

namespace crosshatch {

namespace {

constexpr std::string_view recorderAdvice =
    "; the recorder would name the line: `crosshatch recorder -o DIR`, and run the tests with "
    "`PYTHONPATH=DIR pytest -p pytest_crosshatch --junitxml=FILE`";

/// For a helper that reading did not reach from the test.
std::optional<Cause> callThatReportNames(TestIndex& index, std::span<const RecordedPlace> places,
                                         std::string_view message, const std::stop_token& stop)
{
    if (places.size() != 1)
        return std::nullopt;
    // The path starts in the middle, so it is given as one from another machine.
    const auto path = "/" + std::string(places[0].path);
    for (const std::string& file : {path, path.substr(1)}) {
        for (const SkipSite& site : index.sitesThatSay(message, file, stop)) {
            // There it may only carry out what a mark says.
            const bool isShared = file.ends_with("conftest.py");
            if (site.gate.effect == Effect::Skip && isCallAt(site, places))
                return Cause{site, isShared ? Confidence::Possible : Confidence::Certain};
        }
    }
    return std::nullopt;
}

/// Code that we cannot follow may apply a site. Only a reason that few of them give tells.
std::vector<Cause> causesByReasonAlone(SkipSites sites, const Trace& trace, Outcome outcome)
{
    constexpr std::size_t mostCandidates = 2;
    const Effect effect = outcome == Outcome::Skip ? Effect::Skip : Effect::XFail;
    std::erase_if(sites, [&](const SkipSite& site) { return site.gate.effect != effect; });
    const auto owner = trace.test ? trace.test->testClass->location : std::nullopt;
    const auto isOutsideClass = [&](const SkipSite& site) {
        const Location& at = site.location;
        return !owner || at.file != owner->file || at.begin < owner->begin || at.end > owner->end;
    };
    if (!std::ranges::all_of(sites, isOutsideClass))
        std::erase_if(sites, isOutsideClass);
    std::vector<Cause> causes;
    for (const SkipSite& site : sites) {
        if (sites.size() <= mostCandidates
            && (!trace.test || site.gate.condition.evaluate(trace.test->facts) != Truth::No))
            causes.push_back({site, Confidence::Possible});
    }
    return causes;
}

/// A name that the file does not explain shows another revision only if the file lacks its start.
std::string whyUntraced(const Trace& trace, TestIndex& index, const ReportedTest& test)
{
    const auto doubt = trace.failure.find(doubtOfRevision);
    const auto file = doubt == std::string::npos ? nullptr : index.findFile(test.nameForm->file);
    if (!file)
        return trace.failure;
    const std::string_view stem = std::string_view(test.name).substr(0, test.name.find('['));
    const auto mentions = [&](std::string_view sign) { return contains(file->text, sign); };
    const std::array<std::string_view, 5> signs{stem, "setattr(", "globals()[", "locals()[",
                                                "metaclass="};
    return std::ranges::none_of(signs, mentions)
               ? trace.failure
               : trace.failure.substr(0, doubt) + "; it may be made as the file is imported";
}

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
    prepareTracing(*m_index, matrix, {&at, 1}, stop);
    const auto message = matrix.message(at);
    const Trace trace =
        (m_ignoresRecordings ? traceReportedCell : traceRecordedCell)(*m_index, matrix, at, stop);
    Explanation explanation = explainTrace(trace, outcome, message);
    if (!explanation.causes.empty() || (!hasCause(outcome) && outcome != Outcome::Absent))
        return explanation;
    if (!trace.changedFile.empty())
        return {{},
                "its cause was recorded in " + trace.changedFile
                    + ", and the sources have another version of that file"};
    if (outcome == Outcome::Skip) {
        if (auto cause = callThatReportNames(*m_index, skipPlacesOf(matrix, at), message, stop))
            return {{std::move(*cause)}};
    }
    if ((outcome == Outcome::Skip || outcome == Outcome::XFail) && !isStockReason(message)) {
        auto sites = m_index->sitesThatSay(message, matrix.nameForm(at)->file, stop);
        if (auto causes = causesByReasonAlone(std::move(sites), trace, outcome); !causes.empty())
            return {std::move(causes)};
    }
    if (!trace.test)
        explanation.unresolved =
            matrix.after(at) ? whyUntraced(trace, *m_index, matrix.reported(at)) : trace.failure;
    if (hasCause(outcome) && !matrix.recordedAt(at) && matrix.nameForm(at)->file.ends_with(".py"))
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
