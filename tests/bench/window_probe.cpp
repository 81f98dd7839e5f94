// Opens the real window on a store, with the bundles that follow it or else on what it showed last.
// Then it scrolls, selects, filters and turns to other pages, and prints how long it kept a user
// waiting.

#include "app/gui/main_window.h"
#include "tests/bench/event_loop.h"
#include "views/matrix/matrix_page.h"
#include "views/matrix/matrix_view.h"

#include <QAction>
#include <QApplication>
#include <QThreadPool>

namespace crosshatch {
namespace {

/// Notices that a widget is painted while a condition holds.
class PaintWatch : public QObject {
public:
    PaintWatch(QWidget& widget, std::function<bool()> condition) : m_condition(std::move(condition))
    {
        widget.installEventFilter(this);
    }

    bool hasSeen() const { return m_hasSeen; }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        m_hasSeen = m_hasSeen || (event->type() == QEvent::Paint && m_condition());
        return false;
    }

private:
    std::function<bool()> m_condition;
    bool m_hasSeen = false;
};

/// The longest stall from the action until no job has run for a while.
double stallOf(const std::function<void()>& action)
{
    const auto isAtRest = [quietTurns = 0]() mutable {
        quietTurns = QThreadPool::globalInstance()->activeThreadCount() > 0 ? 0 : quietTurns + 1;
        return quietTurns > 400;
    };
    return timeUntil(action, isAtRest).stall;
}

QJsonObject useWindow(const QStringList& arguments, const QElapsedTimer& sinceStart)
{
    MainWindow window(arguments.at(1).toStdString());
    MatrixPage& page = partOf<MatrixPage>(window);
    const MatrixModel& model = page.model();
    const PaintWatch frame(window, [] { return true; });
    const PaintWatch results(*page.view().viewport(), [&] { return model.rowCount() > 0; });
    window.resize(1600, 900);
    window.openBundles(arguments.mid(2), {});

    QJsonObject report;
    timeUntil([&] { window.show(); }, [&] { return frame.hasSeen(); });
    report["first_paint"] = secondsOf(sinceStart);
    const Wait opening = timeUntil([] {}, [&] { return results.hasSeen(); });
    report["results_paint"] = secondsOf(sinceStart);
    report["opening_stall"] = std::max(opening.stall, stallOf([] {}));

    QJsonObject stalls;
    stalls["showing all tests"] = stallOf([&] { page.showCells("", {}); });
    stalls["scrolling to the end"] = stallOf([&] { page.view().scrollToBottom(); });
    stalls["selecting all"] = stallOf([&] { page.view().selectAll(); });
    stalls["grouping"] = stallOf([&] { page.grouping().trigger(); });
    stalls["filtering"] = stallOf([&] { page.showCells("change:regression", {}); });
    report["regressions"] = static_cast<qint64>(model.kept().resultCount());
    stalls["clearing the filter"] = stallOf([&] { page.showCells("", {}); });
    for (const QString name : {"Overview", "Clusters", "Gap", "Review"})
        stalls["turning to " + name] =
            stallOf([&] { partOf<QAction>(window, "goTo" + name).trigger(); });
    report["stalls"] = stalls;
    window.close();
    return report;
}

} // namespace
} // namespace crosshatch

int main(int argc, char** argv)
{
    QElapsedTimer sinceStart;
    sinceStart.start();
    const QApplication application(argc, argv);
    if (argc < 2)
        return 2;
    return crosshatch::printReport(
        [&] { return crosshatch::useWindow(QApplication::arguments(), sinceStart); });
}
