#include "app/workspace/tracing.h"

#include "models/domain/backend.h"
#include "models/triage/generated_names.h"

namespace crosshatch {

Trace traceCell(TestIndex& index, const Matrix& matrix, CellAddress at, const std::stop_token& stop)
{
    throwIfStopped(stop);
    const auto [spelling, name] = matrix.reported(at);
    const auto& [testClass, failure] = index.find(*spelling, stop);
    if (!testClass)
        return {std::nullopt, failure};
    const auto backend = backendOf(matrix.columns()[at.column].name);
    auto test = traceGeneratedName(testClass, *spelling, name,
                                   isKnownBackend(backend) ? deviceOf(backend) : "");
    if (test)
        return {std::move(test)};
    return {std::nullopt, "no function in " + testClass->module->file->path + " generates " + name
                              + "; the sources may be of another revision than the run"};
}

} // namespace crosshatch
