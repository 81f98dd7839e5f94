#include "views/pages/overview_page.h"

#include "views/charts/chart.h"
#include "views/charts/chart_card.h"
#include "views/charts/heat_map.h"
#include "views/parts/column_picker.h"
#include "views/parts/layouts.h"
#include "views/parts/state_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QScrollArea>

namespace crosshatch {
namespace {

OverviewPage::Panel newPanel(const char* name, const QString& title, Chart::Kind kind,
                             Intents& intents)
{
    auto* chart = new Chart(title, kind);
    return {chart, new ChartCard(name, chart, *chart, intents)};
}

template <typename Chooser>
Chooser* addChooser(ChartCard& card, const QString& name)
{
    auto* chooser = new Chooser;
    chooser->setAccessibleName(name);
    chooser->setToolTip(name);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    chooser->setMaximumWidth(180);
    card.addChoice(chooser);
    return chooser;
}

} // namespace

void OverviewPage::Panel::show(ChartData data, const QString& ifEmpty) const
{
    if (data.series.empty())
        card->state().showMessage({}, ifEmpty);
    else
        card->state().showContent();
    chart->show(std::move(data));
}

OverviewPage::OverviewPage(Intents& intents)
    : outcomes(newPanel("outcomes", tr("Outcomes"), Chart::Kind::Bars, intents)),
      changes(newPanel("changes", tr("Changes from the base"), Chart::Kind::Bars, intents)),
      gap(newPanel("gap", tr("Gap to the reference"), Chart::Kind::Bars, intents)),
      trend(newPanel("trend", tr("Over the stored runs"), Chart::Kind::Lines, intents)),
      ages(newPanel("ages", tr("Age of skips"), Chart::Kind::Bars, intents)),
      heatMap(new HeatMap),
      heatCard(new ChartCard("operators", heatMap, *heatMap, intents)),
      withPasses(new QCheckBox(tr("With passes"))),
      reference(addChooser<ColumnPicker>(*gap.card, tr("Reference column"))),
      trendOutcome(addChooser<QComboBox>(*trend.card, tr("Outcome to follow"))),
      heatColumn(addChooser<ColumnPicker>(*heatCard, tr("Column of the heat map")))
{
    setObjectName("overview");
    outcomes.card->addChoice(withPasses);
    withPasses->setChecked(true);
    for (const char* outcome : {"red", "skip", "xfail", "flaky", "pass"})
        trendOutcome->addItem(outcome);

    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->addWidget(outcomes.card, 0, 0);
    grid->addWidget(changes.card, 0, 1);
    grid->addWidget(gap.card, 1, 0);
    grid->addWidget(ages.card, 1, 1);
    grid->addWidget(trend.card, 2, 0, 1, 2);
    for (const int line : {0, 1, 2})
        grid->setRowStretch(line, 1);
    for (const int column : {0, 1})
        grid->setColumnStretch(column, 1);
    auto* charts = new QScrollArea;
    charts->setFrameShape(QFrame::NoFrame);
    charts->setWidgetResizable(true);
    charts->setWidget(widgetOf(grid));
    setLayout(pageOf({splitterOf("overviewSplit", charts, heatCard, 68)}));
    setFocusProxy(heatMap);
}

} // namespace crosshatch
