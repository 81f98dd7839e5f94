#include "app/gui/comparing.h"

#include "app/usecases/results/compare_cells.h"
#include "models/items/qt_text.h"
#include "views/dialogs/large_dialog.h"
#include "views/parts/comparison_view.h"
#include "views/parts/layouts.h"
#include "views/parts/plain_label.h"

#include <QComboBox>

#include <algorithm>
#include <iterator>
#include <vector>

namespace crosshatch {
namespace {

QString titleOfResult(const Matrix& matrix, ComparedCell cell)
{
    const Run& run = cell.atBase ? *matrix.base() : matrix.head();
    const auto test = cell.atBase ? matrix.reportedAtBase(cell.at) : matrix.reported(cell.at);
    return QObject::tr("%1 on %2 in %3  ·  %4")
        .arg(toQt(nameOf(cell.resultIn(matrix).outcome)),
             toQt(matrix.columns()[cell.at.column].name), toQt(run.info.name), toQt(test.name));
}

QComboBox* resultChooser(const char* name, const QString& title, const Matrix& matrix,
                         const std::vector<ComparedCell>& results, ComparedCell chosen)
{
    QComboBox* chooser = withName(new QComboBox, name, title);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const ComparedCell result : results)
        chooser->addItem(titleOfResult(matrix, result));
    chooser->setCurrentIndex(
        static_cast<int>(std::ranges::find(results, chosen) - results.begin()));
    return chooser;
}

} // namespace

void openComparison(Workbench& bench, QWidget& parent, std::span<const CellAddress> cells)
{
    const OpenedResults& opened = bench.opened();
    const Matrix& matrix = *opened.matrix;
    const auto latestOf = [&](CellAddress at) { return ComparedCell{at, !matrix.after(at)}; };
    const ComparedCell right = latestOf(cells.size() == 2 ? cells.back() : cells.front());
    const auto left = cells.size() == 2 ? latestOf(cells.front())
                                        : bestCounterpart(matrix, right, bench.reference());
    if (!right.resultIn(matrix))
        return Q_EMIT bench.intents.confirm(QObject::tr("This cell has no result to compare."));
    if (!left || !left->resultIn(matrix))
        return Q_EMIT bench.intents.confirm(
            QObject::tr("This test has no other result. Select two cells to compare two tests."));
    auto results = resultsOfRow(matrix, left->at.row);
    if (right.at.row != left->at.row)
        std::ranges::copy(resultsOfRow(matrix, right.at.row), std::back_inserter(results));

    auto* test = new PlainLabel("comparedTest");
    test->setBold();
    QComboBox* leftChooser =
        resultChooser("leftResult", QObject::tr("Left result"), matrix, results, *left);
    QComboBox* rightChooser =
        resultChooser("rightResult", QObject::tr("Right result"), matrix, results, right);
    auto* view = new ComparisonView;
    QDialog* dialog = largeDialogOf(
        &parent, "comparing", QObject::tr("Compare"),
        columnOf({test, rowOf({stretched(leftChooser), stretched(rightChooser)}), stretched(view)}),
        0.92);
    test->setPlainText(toQt(matrix.catalog().label(matrix.rows()[right.at.row].test)));
    auto* job = new Job;
    job->setParent(view);
    const auto compare = [=, store = opened.request.store, shared = opened.matrix,
                          sources = opened.changeSources()] {
        const auto chosen = [&](const QComboBox* chooser) {
            return results[static_cast<std::size_t>(chooser->currentIndex())];
        };
        view->showText(QObject::tr("Reading…"));
        job->start(
            [store, shared, sources, one = chosen(leftChooser),
             other = chosen(rightChooser)](const std::stop_token& stop) {
                return compareCells(store, *shared, sources, one, other, stop);
            },
            [view](const CellComparison& comparison) { view->showComparison(comparison); });
    };
    QObject::connect(job, &Job::failed, view, &ComparisonView::showText);
    for (const QComboBox* chooser : {leftChooser, rightChooser})
        QObject::connect(chooser, &QComboBox::currentIndexChanged, view, compare);
    compare();
    dialog->open();
    view->setFocus();
}

} // namespace crosshatch
