#include "models/triage/causes/recorded_causes.h"

#include "models/domain/text.h"
#include "models/suite/test_identity.h"
#include "models/triage/causes/generated_names.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// What pytest reports in place of the tests of a module that skipped as it was imported.
constexpr std::string_view moduleSkipped = "collection skipped";

std::vector<ApplicableSite> skipsOfModule(const TestClass& module,
                                          std::span<const RecordedPlace> places)
{
    std::vector<ApplicableSite> sites;
    for (const SkipSite& site : module.sites) {
        if (site.gate.stage != Stage::Collection || site.gate.effect != Effect::Skip)
            continue;
        if (isCallAt(site, places))
            return {{&site, Truth::Yes}};
        if (site.gate.condition.evaluate({}) != Truth::No)
            sites.push_back({&site, Truth::Unknown});
    }
    return sites;
}

/// A test that has no `def`, as when `setattr` makes it, is still under the sites of its class.
void addSitesOfClass(Trace& trace, const TestClass& testClass, const ReportedTest& test)
{
    Facts facts = factsOfName(*test.nameForm, test.name);
    facts[fact::templateClass] = testClass.name;
    facts[fact::reportedClass] = test.nameForm->className;
    facts[fact::reportedName] = test.name;
    for (const SkipSite& site : testClass.sites) {
        const Truth applies = site.gate.condition.evaluate(facts);
        if (site.gate.stage != Stage::Collection
            && (applies == Truth::Yes || (applies == Truth::Unknown && site.gate.reason.hasText())))
            trace.listed.push_back({&site, applies});
    }
}

const FileThatRan& fileOf(const RecordedPlace& place, const Recording& recording, TestIndex& index)
{
    const auto digest = recording.digests.find(place.path);
    return index.fileThatRan(place.path,
                             digest == recording.digests.end() ? std::string() : digest->second);
}

/// For a call, reading names the line that raises, which is also the one that a patch would edit.
const SkipSite* callOnTrail(const RecordedCause& cause, const Recording& recording,
                            std::span<const ApplicableSite> read, TestIndex& index)
{
    for (const auto& [site, applies] : read) {
        const Location& at = site->location;
        const auto isAt = [&](const RecordedPlace& place) {
            if (place.line != at.line
                || afterLast(place.path, '/') != afterLast(at.file->path, '/'))
                return false;
            const FileThatRan& ran = fileOf(place, recording, index);
            return ran.match == FileThatRan::Match::Same && ran.file->path == at.file->path;
        };
        if (site->kind.is(SiteTrait::Call) && std::ranges::any_of(cause.places, isAt))
            return site;
    }
    return nullptr;
}

std::string placeThatActed(const RecordedCause& cause, const SkipSite& site)
{
    const auto& [path, line] = cause.places.back();
    const Location& at = site.location;
    const bool isInSite = cause.places.size() == 1
                          || (path == at.file->path && at.line <= line && line <= at.lastLine);
    return isInSite ? "" : std::string(path) + ":" + std::to_string(line);
}

Explanation explainByReading(const Trace& trace, Outcome outcome, std::string_view message)
{
    if (!trace.test && message == moduleSkipped) {
        Explanation explanation;
        for (const auto& [site, applies] : trace.listed)
            explanation.causes.push_back(
                {*site, applies == Truth::Yes ? Confidence::Certain : Confidence::Possible});
        return explanation;
    }
    if (!trace.test)
        return {causesAmong(trace.listed, outcome, message)};
    Explanation explanation = explainOutcome(*trace.test, outcome, message);
    // The recorder shows a swallowed failure as expected, where a plain report shows a pass.
    if (explanation.causes.empty() && outcome == Outcome::XFail) {
        if (auto asPass = explainOutcome(*trace.test, Outcome::Pass, ""); !asPass.causes.empty())
            return asPass;
    }
    return explanation;
}

} // namespace

std::vector<RecordedPlace> skipPlacesOf(const Matrix& matrix, CellAddress at)
{
    const Recording* recording = matrix.recordingAt(at);
    if (!recording || matrix.after(at).outcome != Outcome::Skip)
        return {};
    const auto [nameForm, name] = matrix.reported(at);
    return recording->skipPlacesOf(
        keyOfSkipPlace(rowFile(nameForm->file), nameForm->className, name));
}

Trace traceReportedCell(TestIndex& index, const Matrix& matrix, CellAddress at,
                        const std::stop_token& stop)
{
    Trace trace = traceCell(index, matrix, at, stop);
    if (trace.test) {
        trace.test->skippedAt = skipPlacesOf(matrix, at);
    } else if (matrix.after(at) && matrix.message(at) == moduleSkipped) {
        const auto& module = index.find(*matrix.nameForm(at), stop).testClass;
        trace.listed = module ? skipsOfModule(*module, skipPlacesOf(matrix, at))
                              : std::vector<ApplicableSite>();
        if (module)
            trace.failure = module->module->file->path
                            + " skipped as it was imported, by no call that could be read";
    } else if (hasCause(matrix.after(at).outcome)) {
        if (const auto& testClass = index.find(*matrix.nameForm(at), stop).testClass)
            addSitesOfClass(trace, *testClass, matrix.reported(at));
    }
    return trace;
}

Trace traceRecordedCell(TestIndex& index, const Matrix& matrix, CellAddress at,
                        const std::stop_token& stop)
{
    Trace trace = traceReportedCell(index, matrix, at, stop);
    const Outcome outcome = matrix.after(at).outcome;
    const auto recorded = hasCause(outcome) ? matrix.recordedAt(at) : std::nullopt;
    if (!recorded)
        return trace;
    const Recording& recording = *matrix.recordingAt(at);
    // For the warning: further causes are read from that file.
    if (const auto definition = parseRecordedPlace(recorded->definition))
        fileOf(*definition, recording, index);
    const auto read = sitesOf(trace);
    const Effect effect = outcome == Outcome::Skip ? Effect::Skip : Effect::XFail;
    for (const RecordedCause& cause : unpackCauses(recorded->causes)) {
        const RecordedPlace& place = cause.places.front();
        const FileThatRan& ran = fileOf(place, recording, index);
        if (ran.match == FileThatRan::Match::Different) {
            // A later cause must not pass for the responsible one.
            trace.changedFile = trace.recorded.empty() ? place.path : "";
            break;
        }
        const SkipSite* site =
            cause.kind.starts_with("call") ? callOnTrail(cause, recording, read, index) : nullptr;
        if (!site)
            site = &index.siteAt(ran, place.line, cause.kind, effect, read, stop);
        if (std::ranges::count(trace.recorded, site, &RecordedSite::site) == 0)
            trace.recorded.push_back({site, cause.isSure, placeThatActed(cause, *site)});
    }
    return trace;
}

std::vector<ApplicableSite> sitesOf(const Trace& trace)
{
    auto sites = trace.test ? applicableSites(*trace.test) : trace.listed;
    for (const RecordedSite& recorded : trace.recorded) {
        if (std::ranges::count(sites, recorded.site, &ApplicableSite::site) == 0)
            sites.push_back({recorded.site, recorded.isSure ? Truth::Yes : Truth::Unknown});
    }
    return sites;
}

Explanation explainTrace(const Trace& trace, Outcome outcome, std::string_view message)
{
    Explanation read = explainByReading(trace, outcome, message);
    if (trace.recorded.empty() && trace.changedFile.empty())
        return read;
    std::vector<Cause> causes;
    for (const auto& [site, isSure, actedAt] : trace.recorded) {
        // A second skip never got to act.
        const bool hasActed = isSure && (causes.empty() || outcome != Outcome::Skip);
        causes.push_back({.site = *site,
                          .confidence = hasActed ? Confidence::Certain : Confidence::Likely,
                          .isRecorded = true,
                          .actedAt = actedAt});
    }
    for (Cause& cause : read.causes) {
        cause.confidence = std::min(cause.confidence, Confidence::Likely);
        const auto isSame = [key = SiteKey(cause.site.location)](const RecordedSite& one) {
            return SiteKey(one.site->location) == key;
        };
        if (std::ranges::none_of(trace.recorded, isSame))
            causes.push_back(std::move(cause));
    }
    return {std::move(causes)};
}

} // namespace crosshatch
