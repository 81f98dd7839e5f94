#include "tests/app/gui/window_test.h"
#include "views/charts/chart.h"
#include "views/charts/chart_card.h"
#include "views/charts/heat_map.h"

#include <QAbstractButton>
#include <QGraphicsView>
#include <QToolTip>

namespace crosshatch {
namespace {

class Overview : public ChangeWindowTest {
protected:
    /// Throws if the chart never draws that number.
    std::pair<QWidget*, QPoint> placeOf(const char* card, const QString& seriesName,
                                        const QString& category) const
    {
        trigger("goToOverview");
        const auto& chart = *part<ChartCard>(card).findChild<Chart*>();
        const auto& series = chart.shown().series;
        const auto named = [&] {
            return std::ranges::find(series, seriesName, &ChartData::Series::name);
        };
        if (!eventually([&] { return chart.isVisible() && named() != series.end(); }))
            throw std::runtime_error(std::string(card) + " has no " + seriesName.toStdString());
        QTest::qWait(0);
        return {
            chart.findChild<QGraphicsView*>()->viewport(),
            chart.placeOf(static_cast<std::size_t>(named() - series.begin()),
                          static_cast<std::size_t>(chart.shown().categories.indexOf(category)))};
    }

    std::vector<std::string> cellsBehind(const char* card, const QString& series,
                                         const QString& category) const
    {
        const auto [widget, point] = placeOf(card, series, category);
        QTest::mouseClick(widget, Qt::LeftButton, {}, point);
        return keptCells();
    }
};

TEST_F(Overview, EveryChartClicksThroughToExactlyItsCells)
{
    openChange();

    EXPECT_THAT(cellsBehind("outcomes", "fail", "xpu"),
                ElementsAre("test_add xpu", "test_div xpu"));
    EXPECT_THAT(cellsBehind("changes", "new-failure", "xpu"), ElementsAre("test_mul xpu"));
    EXPECT_THAT(cellsBehind("gap", "skipped", "xpu"), ElementsAre("test_sort xpu"));
    EXPECT_THAT(cellsBehind("ages", "xpass", "over 2 years"),
                ElementsAre("test_topk cpu", "test_topk xpu"));
    EXPECT_THAT(cellsBehind("trend", "xpu", "base"), ElementsAre("test_div xpu"));
    EXPECT_EQ(m_window->windowTitle().toStdString(), "base — Crosshatch");
}

TEST_F(Overview, ABarSaysWhatItCounts)
{
    openChange();
    const auto [widget, point] = placeOf("outcomes", "fail", "xpu");

    QMouseEvent move(QEvent::MouseMove, point, widget->mapToGlobal(point), Qt::NoButton, {}, {});
    QCoreApplication::sendEvent(widget, &move);

    EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("xpu, fail: 2 cells"));
}

TEST_F(Overview, ATileOfTheHeatMapLeadsToItsTests)
{
    ReportedCases cases;
    for (const std::string op : {"add", "cos", "sin", "tan"}) {
        for (const std::string dtype : {"float16", "float32"})
            cases.push_back({("test_ops.py::TXPU::test_out_" + op).append("_xpu_").append(dtype),
                             op == "sin" ? Outcome::Fail : Outcome::Pass});
    }
    open({writeBundle("ops", {{"xpu", cases}})});
    ASSERT_TRUE(showsRows(8));
    trigger("goToOverview");
    const auto& map = part<HeatMap>();
    ASSERT_TRUE(eventually([&] { return map.isVisible() && map.shown().ops.size() == 4; }));

    QTest::mouseClick(map.viewport(), Qt::LeftButton, {}, map.tileRect(0, 1).center());

    EXPECT_THAT(keptCells(), ElementsAre("test_out_sin_float32 xpu"));
}

TEST_F(Overview, ChartsAreSavedAsPngAndSvg)
{
    openChange();
    trigger("goToOverview");

    for (const char* name : {"chart.png", "chart.svg"}) {
        part<ChartCard>("outcomes").findChild<QAbstractButton*>("saveChart")->click();
        chooseFile(m_folder / name);
        ASSERT_TRUE(shows("toast", name));
    }

    EXPECT_GT(QImage((m_folder / "chart.png").c_str()).width(), 400);
    EXPECT_THAT(contentsOf(m_folder / "chart.svg"), AllOf(HasSubstr("<svg"), HasSubstr(">xpu<")));
}

} // namespace
} // namespace crosshatch
