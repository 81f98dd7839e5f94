// Opens the real window on a store and a repository, selects a random skipped cell as soon as there
// is one to see, and prints how long its cause took to show, the first time and the second.

#include "app/gui/main_window.h"
#include "tests/bench/event_loop.h"
#include "views/inspector/inspector.h"
#include "views/inspector/site_view.h"
#include "views/matrix/matrix_page.h"
#include "views/matrix/matrix_view.h"

#include <QApplication>

#include <random>

namespace crosshatch {
namespace {

QJsonObject clickSkippedCell(const QStringList& arguments)
{
    MainWindow window(arguments.at(1).toStdString());
    MatrixPage& page = partOf<MatrixPage>(window);
    MatrixModel& model = page.model();
    window.resize(1600, 900);
    window.openBundles({}, {arguments.at(2).toStdString()});
    timeUntil([&] { window.show(); }, [&] { return model.rowCount() > 0; });

    const Matrix& matrix = *model.matrix();
    const auto skipped = matrix.resultsWhere(
        [&](CellAddress at) { return matrix.after(at).outcome == Outcome::Skip; });
    const CellAddress cell = skipped.at(std::mt19937(arguments.at(3).toUInt())() % skipped.size());
    timeUntil([&] { page.showCells("", {}); }, [&] { return model.reveal(cell).isValid(); });

    const SiteView& sites = page.inspector().sites();
    const auto secondsToCause = [&] {
        page.view().setCurrentIndex({});
        return timeUntil([&] { page.view().setCurrentIndex(model.reveal(cell)); },
                         [&] { return sites.currentSite() != nullptr; })
            .seconds;
    };
    QJsonObject report;
    report["cold"] = secondsToCause();
    report["warm"] = secondsToCause();
    report["test"] = QString::fromStdString(matrix.reported(cell).nodeId());
    report["cause"] = QString::fromStdString(sites.currentSite()->location.place());
    window.close();
    return report;
}

} // namespace
} // namespace crosshatch

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (argc != 4)
        return 2;
    return crosshatch::printReport(
        [] { return crosshatch::clickSkippedCell(QApplication::arguments()); });
}
