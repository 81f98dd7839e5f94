#include "models/triage/causes/tracing.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_naming.h"
#include "models/suite/device_parameters.h"
#include "models/suite/dialect.h"
#include "models/triage/causes/generated_names.h"

#include <set>

namespace crosshatch {
namespace {

std::string_view deviceOfColumn(std::string_view column)
{
    const auto backend = backendOf(column);
    return isKnownBackend(backend) ? deviceOf(backend) : "";
}

std::optional<GeneratedTest> definitionIn(const std::shared_ptr<const TestClass>& testClass,
                                          const ReportedTest& reported, std::string_view column)
{
    const auto& [nameForm, name] = reported;
    return traceGeneratedName(testClass, *nameForm, name,
                              nameForm->parameter ? "" : deviceOfColumn(column));
}

/// What a result shows of how it was run.
struct ResultEvidence {
    const Recording* recording = nullptr;
    std::string_view message;
};

ResultEvidence evidenceAt(const Matrix& matrix, CellAddress at)
{
    return {matrix.recordingAt(at), matrix.after(at) ? matrix.message(at) : ""};
}

void addFactsOfRun(Facts& facts, const ReportedTest& reported, std::string_view column,
                   const ResultEvidence& result)
{
    // A plain report has a recording too, of where its tests were skipped.
    const Recording* recording = result.recording;
    const auto* flags =
        recording && !recording->run.system.empty() ? &recording->run.flags : nullptr;
    facts[fact::reportedClass] = reported.nameForm->className;
    facts[fact::reportedName] = reported.name;
    const DeviceParameter& parameter = reported.nameForm->parameter;
    if (parameter)
        facts.try_emplace(fact::device, deviceOf(parameter.device));
    const auto machine = machineOf(column, parameter);
    if (const auto device = deviceOfColumn(machine); !device.empty())
        facts[fact::moduleDevice] = device;
    for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
        if (naming->addFactsOfColumn)
            naming->addFactsOfColumn(facts, machine);
        if (naming->addFactsOfResult)
            naming->addFactsOfResult(facts, flags, result.message);
    }
}

/// With the column's parameter in place of its own.
void respellParameter(DeviceParameter& parameter, const std::string& name)
{
    const auto at = lowered(parameter.text).find(parameter.name);
    if (!parameter || at == std::string::npos || name == "default")
        return;
    parameter.text.replace(at, parameter.name.size(), name);
    parameter = {name, backendInValue(afterLast(name, '-')), parameter.text, parameter.tail};
}

Trace traceResult(TestIndex& index, const ReportedTest& reported, std::string_view column,
                  const ResultEvidence& result, const std::stop_token& stop)
{
    throwIfStopped(stop);
    const auto& [nameForm, name] = reported;
    const auto& [testClass, failure] = index.find(*nameForm, stop);
    Trace trace{std::nullopt, failure};
    if (testClass)
        trace.test = definitionIn(testClass, reported, column);
    if (testClass && !trace.test)
        trace.failure = "no function in " + testClass->module->file->path + " generates " + name
                        + doubtOfRevision;
    Facts byNameAlone = trace.test ? Facts() : factsOfName(*nameForm, name);
    Facts& facts = trace.test ? trace.test->facts : byNameAlone;
    addFactsOfRun(facts, reported, column, result);
    trace.listed = index.listedSites(
        {nameForm->file, nameForm->className, name, facts, trace.test ? &*trace.test : nullptr},
        stop);
    if (trace.test)
        trace.test->listed = trace.listed;
    return trace;
}

} // namespace

void prepareTracing(TestIndex& index, const Matrix& matrix, std::span<const CellAddress> cells,
                    const std::stop_token& stop)
{
    std::set<const NameForm*> seen;
    std::vector<NameForm> classes;
    for (const CellAddress at : cells) {
        if (const NameForm* nameForm = matrix.nameForm(at);
            nameForm && seen.insert(nameForm).second)
            classes.push_back(*nameForm);
    }
    if (!classes.empty())
        index.prepare(classes, stop);
}

Trace traceTest(TestIndex& index, const ReportedTest& reported, std::string_view column,
                const std::stop_token& stop)
{
    return traceResult(index, reported, column, {}, stop);
}

Trace traceCell(TestIndex& index, const Matrix& matrix, CellAddress at, const std::stop_token& stop)
{
    const std::string& column = matrix.columns()[at.column].name;
    const auto traced = [&](const ReportedTest& reported) {
        Trace trace = traceResult(index, reported, column, evidenceAt(matrix, at), stop);
        if (auto own =
                index.findTest(*reported.nameForm, reported.name, matrix.message(at), stop)) {
            trace = {std::move(own->test), std::move(own->failure), std::move(trace.listed)};
            if (trace.test)
                trace.test->listed = trace.listed;
        }
        return trace;
    };
    if (const ReportedTest reported = matrix.reported(at); reported.nameForm)
        return traced(reported);
    const auto [nameForm, name] = supposedNameForm(matrix, at);
    return traced({&nameForm, name});
}

std::optional<GeneratedTest> definitionOf(TestIndex& index, const ReportedTest& reported,
                                          std::string_view column, const std::stop_token& stop)
{
    throwIfStopped(stop);
    const auto& testClass = index.find(*reported.nameForm, stop).testClass;
    return testClass ? definitionIn(testClass, reported, column) : std::nullopt;
}

std::vector<ApplicableSite> listedForCell(TestIndex& index, const Matrix& matrix, CellAddress at,
                                          const std::stop_token& stop)
{
    throwIfStopped(stop);
    const ReportedTest reported = matrix.reported(at);
    const auto& [nameForm, name] = reported;
    Facts facts = factsOfName(*nameForm, name);
    addFactsOfRun(facts, reported, matrix.columns()[at.column].name, evidenceAt(matrix, at));
    return index.listedSites({nameForm->file, nameForm->className, name, facts}, stop);
}

std::pair<NameForm, std::string> supposedNameForm(const Matrix& matrix, CellAddress at)
{
    ReportedTest known = matrix.reported(at);
    const bool isOwn = known.nameForm != nullptr;
    for (std::uint32_t column = 0; !known.nameForm && column < matrix.columnCount(); ++column)
        known = matrix.reported({at.row, column});
    if (!known.nameForm)
        return {};
    NameForm nameForm = *known.nameForm;
    const auto backend = backendOf(matrix.columns()[at.column].name);
    const std::string device(isKnownBackend(backend) ? deviceOf(backend) : backend);
    if (isOwn || (nameForm.device.empty() && !nameForm.parameter))
        return {nameForm, known.name};
    respellParameter(nameForm.parameter, device);
    for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
        if (naming->respell && !nameForm.parameter)
            naming->respell(nameForm, device);
    }
    return {nameForm, nameForm.nameWithDevice(matrix.catalog().name(matrix.rows()[at.row].test))};
}

} // namespace crosshatch
