#include "app/gui/pages/overview_charts.h"
#include "app/gui/pages/pages.h"
#include "models/domain/clock.h"
#include "models/items/qt_text.h"
#include "models/triage/operators/name_facets.h"
#include "views/charts/chart_card.h"
#include "views/charts/heat_map.h"
#include "views/pages/overview_page.h"
#include "views/parts/column_picker.h"
#include "views/parts/state_panel.h"

#include <QCheckBox>

namespace crosshatch {
namespace {

class OverviewPresenter : public Presenter {
public:
    explicit OverviewPresenter(Workbench& bench)
        : Presenter(bench, new OverviewPage(bench.intents)),
          m_page(static_cast<OverviewPage&>(page()))
    {
        connect(m_page.withPasses, &QCheckBox::toggled, this, &OverviewPresenter::showOutcomes);
        connect(m_page.trendOutcome, &QComboBox::activated, this, &OverviewPresenter::showTrend);
        connect(&bench, &Workbench::runsChanged, this, &OverviewPresenter::showTrend);
        connect(m_page.reference, &QComboBox::textActivated, &bench, &Workbench::setReference);
        connect(&bench, &Workbench::referenceChanged, this, &OverviewPresenter::showGap);
        connect(m_page.heatColumn, &QComboBox::activated, this, &OverviewPresenter::showOperators);
        connect(m_page.heatMap, &HeatMap::tileChosen, this, &OverviewPresenter::openTile);

        StatePanel* ages = &m_page.ages.card->state();
        connect(&bench.causes, &CauseSupply::progressed, ages, &StatePanel::showProgress);
        connect(&bench.causes, &CauseSupply::found, this, [this] {
            if (m_awaitsCauses)
                showAges();
        });
        connect(&bench.causes, &CauseSupply::stopped, this, [this, ages](const QString& reason) {
            if (std::exchange(m_awaitsCauses, false))
                ages->showMessage({}, tr("The ages were not found: %1.").arg(reason),
                                  tr("Try Again"), [this] { showAges(); });
        });
        for (const auto& [job, card] : {std::pair(&m_gap, m_page.gap.card),
                                        {&m_ages, m_page.ages.card},
                                        {&m_operators, m_page.heatCard}})
            connect(job, &Job::failed, card, [state = &card->state()](const QString& message) {
                state->showMessage({}, message);
            });
    }

private:
    void forget() override
    {
        for (Job* job : {&m_gap, &m_ages, &m_operators})
            job->abandon();
        m_awaitsCauses = false;
        for (const auto& panel : {m_page.outcomes, m_page.changes, m_page.gap, m_page.ages})
            panel.show({}, {});
        m_page.heatCard->state().showMessage({}, {});
    }

    void refresh() override
    {
        m_page.heatColumn->offer(*m_bench.opened().matrix);
        showOutcomes();
        showChanges();
        showGap();
        showAges();
        showOperators();
    }

    void showOutcomes()
    {
        const Matrix& matrix = *m_bench.opened().matrix;
        m_page.outcomes.show(outcomeChart(matrix, m_page.withPasses->isChecked(), m_bench.intents),
                             matrix.head().columns.empty()
                                 ? tr("This run has no results of single tests.")
                                 : tr("Every test passed."));
    }

    void showChanges()
    {
        if (m_bench.opened().matrix->base())
            return m_page.changes.show(changeChart(*m_bench.opened().matrix, m_bench.intents),
                                       tr("No cell changed."));
        m_page.changes.card->state().showMessage({}, tr("Nothing is being compared."),
                                                 tr("Choose the Base…"),
                                                 [this] { Q_EMIT m_bench.intents.chooseBase(); });
    }

    void showGap()
    {
        const OpenedResults& opened = m_bench.opened();
        m_page.reference->offer(*opened.matrix);
        if (opened.matrix->head().columns.size() < 2)
            return m_page.gap.show({}, tr("There is no other device to measure against."));
        m_page.reference->choose(opened.matrix->columns()[m_bench.reference()].name);
        m_page.gap.show({}, tr("Measuring…"));
        m_gap.start(
            [matrix = opened.matrix, gaps = opened.gaps, column = m_bench.reference(),
             &intents = m_bench.intents](const std::stop_token& stop) {
                return gapChart(*matrix, *gaps->against(column, stop), intents);
            },
            [this](ChartData data) {
                m_page.gap.show(std::move(data),
                                tr("Everything that passes on the reference passes everywhere."));
            });
    }

    void showTrend()
    {
        auto runs = m_bench.opened().runs;
        std::erase_if(runs, [project = m_bench.opened().project()](const RunInfo& run) {
            return run.project != project;
        });
        m_page.trend.show(runs.size() < 2
                              ? ChartData()
                              : trendChart(runs, m_page.trendOutcome->currentText().toStdString(),
                                           m_bench.intents),
                          tr("A trend needs two runs of this project. Open or pull another."));
    }

    void showAges()
    {
        StatePanel& state = m_page.ages.card->state();
        if (!m_bench.opened().sources) {
            return state.showMessage({}, tr("Ages come from the repository of the tests."),
                                     tr("Choose Repository…"),
                                     [this] { Q_EMIT m_bench.intents.chooseRepository(); });
        }
        m_awaitsCauses = !m_bench.causes.require(true);
        if (m_awaitsCauses) {
            state.showWork({}, [this] { m_bench.causes.cancel(); });
            return state.showDetail(m_bench.causes.table() ? tr("Finding the commit of each skip…")
                                                           : tr("Finding the cause of each skip…"));
        }
        m_ages.start(
            [matrix = m_bench.opened().matrix, causes = m_bench.causes.table(),
             &intents = m_bench.intents](const std::stop_token&) {
                return ageChart(*matrix, *causes, secondsNow(), intents);
            },
            [this](ChartData data) {
                m_page.ages.show(std::move(data), tr("Nothing is skipped or expected to fail."));
            });
    }

    void showOperators()
    {
        const auto noOperators = tr("No test of this device has an operator in its name, as "
                                    "tests that are generated from a table of them do.");
        if (m_page.heatColumn->count() == 0)
            return m_page.heatCard->state().showMessage({}, noOperators);
        m_operators.start(
            [matrix = m_bench.opened().matrix, facets = m_bench.opened().facets,
             column = m_page.heatColumn->chosenIndex()](const std::stop_token&) {
                return tallyOps(*matrix, *facets, column);
            },
            [this, noOperators](OpGrid grid) {
                if (grid.ops.empty())
                    return m_page.heatCard->state().showMessage({}, noOperators);
                m_page.heatCard->state().showContent();
                m_page.heatMap->show(std::move(grid));
            });
    }

    void openTile(const std::string& op, const std::string& dtype)
    {
        const OpenedResults& opened = m_bench.opened();
        const QStringList parts{m_page.heatColumn->currentText(), toQt(op),
                                dtype.empty() ? tr("no dtype") : toQt(dtype)};
        Q_EMIT m_bench.intents.showCells(
            scopeOf(parts.join(", "), cellsOfTile(*opened.matrix, *opened.facets,
                                                  m_page.heatColumn->chosenIndex(), op, dtype)));
    }

    OverviewPage& m_page;
    bool m_awaitsCauses = false;
    Job m_gap;
    Job m_ages;
    Job m_operators;
};

} // namespace

std::unique_ptr<Presenter> presentOverview(Workbench& bench)
{
    return std::make_unique<OverviewPresenter>(bench);
}

} // namespace crosshatch
