#include "models/triage/causes/tracing.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_naming.h"
#include "models/suite/dialect.h"
#include "models/triage/causes/generated_names.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string_view deviceOfColumn(std::string_view column)
{
    const auto backend = backendOf(column);
    return isKnownBackend(backend) ? deviceOf(backend) : "";
}

void addFactsOfRun(Facts& facts, const ReportedTest& reported, std::string_view column)
{
    facts[fact::reportedClass] = reported.spelling->className;
    facts[fact::reportedName] = reported.name;
    if (const auto device = deviceOfColumn(column); !device.empty())
        facts[fact::moduleDevice] = device;
    for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
        if (naming->addFactsOfColumn)
            naming->addFactsOfColumn(facts, column);
    }
}

} // namespace

Trace traceTest(TestIndex& index, const ReportedTest& reported, std::string_view column,
                const std::stop_token& stop)
{
    throwIfStopped(stop);
    const auto& [spelling, name] = reported;
    const auto& [testClass, failure] = index.find(*spelling, stop);
    Trace trace{std::nullopt, failure};
    if (testClass)
        trace.test = traceGeneratedName(testClass, *spelling, name, deviceOfColumn(column));
    if (testClass && !trace.test)
        trace.failure = "no function in " + testClass->module->file->path + " generates " + name
                        + "; the sources may be of another revision than the run";
    Facts byNameAlone = trace.test ? Facts() : factsOfName(*spelling, name);
    Facts& facts = trace.test ? trace.test->facts : byNameAlone;
    addFactsOfRun(facts, reported, column);
    trace.listed = index.listedSites(
        {spelling->file, spelling->className, name, facts, trace.test ? &*trace.test : nullptr},
        stop);
    if (trace.test)
        trace.test->listed = trace.listed;
    return trace;
}

Trace traceCell(TestIndex& index, const Matrix& matrix, CellAddress at, const std::stop_token& stop)
{
    const std::string& column = matrix.columns()[at.column].name;
    if (const ReportedTest reported = matrix.reported(at); reported.spelling)
        return traceTest(index, reported, column, stop);
    const auto [spelling, name] = supposedSpelling(matrix, at);
    return traceTest(index, {&spelling, name}, column, stop);
}

std::vector<ApplicableSite> listedForCell(TestIndex& index, const Matrix& matrix, CellAddress at,
                                          const std::stop_token& stop)
{
    throwIfStopped(stop);
    const ReportedTest reported = matrix.reported(at);
    const auto& [spelling, name] = reported;
    Facts facts = factsOfName(*spelling, name);
    addFactsOfRun(facts, reported, matrix.columns()[at.column].name);
    return index.listedSites({spelling->file, spelling->className, name, facts}, stop);
}

std::pair<Spelling, std::string> supposedSpelling(const Matrix& matrix, CellAddress at)
{
    ReportedTest known = matrix.reported(at);
    const bool isOwn = known.spelling != nullptr;
    for (std::uint32_t column = 0; !known.spelling && column < matrix.columnCount(); ++column)
        known = matrix.reported({at.row, column});
    if (!known.spelling)
        return {};
    Spelling spelling = *known.spelling;
    const auto backend = backendOf(matrix.columns()[at.column].name);
    const std::string device(isKnownBackend(backend) ? deviceOf(backend) : backend);
    if (isOwn || spelling.device.empty())
        return {spelling, known.name};
    for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
        if (naming->respell)
            naming->respell(spelling, device);
    }
    return {spelling, spelling.nameWithDevice(matrix.catalog().name(matrix.rows()[at.row].test))};
}

} // namespace crosshatch
