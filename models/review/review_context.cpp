#include "models/review/review_context.h"

#include "models/triage/causes/tracing.h"

namespace crosshatch {
namespace {

std::optional<PlacedTest> placedIn(SuiteSources* sources, const ReportedTest& reported,
                                   std::string_view column, const std::stop_token& stop)
{
    if (!sources || !reported.nameForm)
        return std::nullopt;
    const auto test = definitionOf(sources->index(), reported, column, stop);
    const auto file = test ? sources->index().findFile(reported.nameForm->file) : nullptr;
    if (!file)
        return std::nullopt;
    return PlacedTest{*test, {file->path, test->testClass->name, test->function->name}};
}

} // namespace

std::optional<PlacedTest> ReviewContext::atHead(CellAddress at) const
{
    return placedIn(head, matrix.reported(at), matrix.columns()[at.column].name, stop);
}

std::optional<PlacedTest> ReviewContext::atBase(CellAddress at) const
{
    return placedIn(base, matrix.reportedAtBase(at), matrix.columns()[at.column].name, stop);
}

std::vector<TestPlace> ReviewContext::placesOf(const TestPlace& now, CellAddress at) const
{
    for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
        if (const auto before = atBase({at.row, column}); before && before->place != now)
            return {now, before->place};
    }
    return {now};
}

void ReviewContext::suspectSoleEdit(Finding& finding, const std::vector<TestPlace>& places) const
{
    if (history) {
        finding.origin = history->soleEditOf(places);
        finding.originIsLikely = finding.knowsOrigin();
    }
}

} // namespace crosshatch
