#include "models/triage/causes/tracing.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"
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
    const auto backend = backendOf(column);
    const auto device = deviceOfColumn(column);
    if (!device.empty())
        facts[fact::moduleDevice] = device;
    if (device == "cuda" || device == "xpu" || device == "mps" || device == "mtia")
        facts[fact::gpu] = device;
    // A column called cuda may hold ROCm's results, and one called cpu may come from any machine.
    if (backend == "rocm" || backend == "xpu" || backend == "hpu" || backend == "mps")
        facts[fact::machine] = backend;
    if (const auto variant = column.substr(backend.size()); contains(variant, "dynamo"))
        facts[fact::mode] = "dynamo";
    else if (contains(variant, "inductor"))
        facts[fact::mode] = "inductor";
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
    const bool isVendors = std::ranges::count(privateUseDevices, device) > 0;
    spelling.className.resize(spelling.className.size()
                              - std::min(spelling.device.size(), spelling.className.size()));
    spelling.device = isVendors ? std::string(privateUse) : device;
    spelling.className += uppered(spelling.device);
    if (!spelling.token.empty())
        spelling.token = "_" + device;
    return {spelling, spelling.nameWithDevice(matrix.catalog().name(matrix.rows()[at.row].test))};
}

} // namespace crosshatch
