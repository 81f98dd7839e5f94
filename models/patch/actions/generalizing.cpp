#include "models/patch/actions/actions.h"
#include "models/patch/editing.h"
#include "models/suite/failure_wording.h"
#include "models/suite/first_answer.h"
#include "models/suite/source_reader.h"
#include "models/triage/causes/tracing.h"

namespace crosshatch {

std::vector<CheckedDraft> draftGeneralizing(PatchContext& context)
{
    const Matrix& matrix = context.matrix;
    std::map<SiteKey, std::pair<GeneratedTest, std::vector<CellAddress>>> byFunction;
    for (const CellAddress at : std::set(context.order.cells.begin(), context.order.cells.end())) {
        if (!isRed(matrix.after(at).outcome) || !saysDeviceMismatch(matrix.message(at)))
            continue;
        context.wanted.try_emplace(at);
        const Trace trace = traceCell(*context.index, matrix, at, context.stop);
        if (!trace.test)
            context.warn(at, "left out: " + trace.failure);
        else if (otherLanguageOf(trace.test->function->location.file->path))
            context.warn(at, "left out: only tests in Python can be generalized");
        else if (const Location& place = trace.test->function->location; !place.file->inRepository)
            context.warn(at, "left out: " + outsideRepository(*place.file));
        else
            byFunction.try_emplace(SiteKey(place), *trace.test, std::vector<CellAddress>())
                .first->second.second.push_back(at);
    }

    const auto findTensors = placelessTensorFinder(context.trees);
    std::vector<CheckedDraft> checked;
    for (const auto& [key, failing] : byFunction) {
        const auto& [test, cells] = failing;
        auto [draft, left] = firstAnswerOf<&Dialect::editing, &Editing::placeOnDevice>(
            test, findTensors(test, context.stop), context.syntax);
        for (const Location& call : left)
            context.warnings.push_back({call.place(), "stays on the CPU: the device of "
                                                          + test.function->name
                                                          + " cannot be named there"});
        if (draft.edits.empty()) {
            for (const CellAddress at : cells)
                context.warn(
                    at, "left out: its test creates nothing without a device that could be moved");
            continue;
        }
        checked.push_back({std::move(draft)});
        for (const CellAddress at : cells)
            checked.back().changing.push_back({at, std::nullopt});
    }
    return checked;
}

} // namespace crosshatch
