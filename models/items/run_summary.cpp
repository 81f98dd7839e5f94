#include "models/items/run_summary.h"

#include "models/items/cell_text.h"
#include "models/items/qt_text.h"

#include <QObject>
#include <QStringList>

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>

namespace crosshatch {
namespace {

QString listedWithAnd(const QStringList& parts)
{
    if (parts.size() < 2)
        return parts.value(0);
    return QObject::tr("%1 and %2").arg(parts.first(parts.size() - 1).join(", "), parts.back());
}

QString stateOfColumn(const Matrix::ColumnView& column, bool compares)
{
    if (!column.head)
        return QObject::tr("no results in the head");
    const auto red = redResultsIn(column.outcomes);
    const auto redText =
        red > 0 ? QObject::tr("%1 red").arg(numberForUser(red)) : QObject::tr("nothing red");
    if (!compares)
        return red > 0 ? QObject::tr("%1 of %2")
                             .arg(redText, countedForUser(resultsIn(column.outcomes), "result"))
                       : redText;
    using enum Change;
    const ChangeCounts& changes = column.changes;
    if (!column.base && changes[NewFailure] == 0)
        return QObject::tr("no baseline and %1").arg(redText);
    QStringList parts;
    const auto add = [&](Change change, const char* one, const char* many = nullptr) {
        if (changes[change] > 0)
            parts << numberForUser(changes[change]) + ' '
                         + (many && changes[change] > 1 ? many : one);
    };
    add(Regression, "regression", "regressions");
    add(NewFailure, "new failure", "new failures");
    add(NoBaseline, "red with no baseline");
    add(NotReported, "not reported");
    if (parts.isEmpty())
        parts << QObject::tr("nothing newly broken");
    add(Muted, "muted");
    add(StaleXFail, "stale xfail", "stale xfails");
    add(Flaky, "newly flaky");
    add(Vanished, "vanished");
    add(Fixed, "fixed");
    add(Unmuted, "unmuted");
    add(StillFailing, "still failing");
    return listedWithAnd(parts);
}

} // namespace

QString summaryOfBackends(const Matrix& matrix)
{
    auto columns = matrix.columns();
    std::ranges::stable_sort(columns, std::greater(), [](const Matrix::ColumnView& column) {
        const ChangeCounts& changes = column.changes;
        return std::tuple(!column.head, changes[Change::Regression], changes[Change::NewFailure],
                          changes[Change::NoBaseline], !column.base, changes[Change::NotReported],
                          redResultsIn(column.outcomes));
    });
    std::vector<std::pair<QString, QStringList>> namesByState;
    for (const Matrix::ColumnView& column : columns) {
        const auto state = stateOfColumn(column, matrix.base() != nullptr);
        auto same = std::ranges::find(namesByState, state, &std::pair<QString, QStringList>::first);
        (same == namesByState.end() ? namesByState.emplace_back(state, QStringList()) : *same)
                .second
            << toQt(column.name);
    }
    QStringList sentences;
    for (const auto& [state, names] : namesByState)
        sentences << (names.size() == 1 ? QObject::tr("%1 has %2.")
                                        : QObject::tr("%1 each have %2."))
                         .arg(listedWithAnd(names), state);
    return sentences.join("  ");
}

FirstScreen firstScreenOf(const Matrix& matrix)
{
    FirstScreen screen = matrix.base() ? FirstScreen{QObject::tr("What changed"),
                                                     "change:any not change:added,still-failing"}
                                       : FirstScreen{QObject::tr("Red"), "outcome:red"};
    for (const Matrix::ColumnView& column : matrix.columns()) {
        const ChangeCounts& changes = column.changes;
        screen.cellCount += !matrix.base()
                                ? redResultsIn(column.outcomes)
                                : matrix.rowCount() - changes[Change::None] - changes[Change::Added]
                                      - changes[Change::StillFailing];
    }
    return screen;
}

} // namespace crosshatch
