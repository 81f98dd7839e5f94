#include "app/gui/navigator.h"

#include "views/matrix/matrix_page.h"
#include "views/matrix/matrix_view.h"

#include <QAction>
#include <QStackedWidget>
#include <QTabBar>

namespace crosshatch {

Navigator::Navigator(Workbench& bench, QStackedWidget& stack, QTabBar& tabs, QAction& back,
                     QAction& forward)
    : m_bench(bench), m_stack(stack), m_tabs(tabs), m_back(back), m_forward(forward)
{
    connect(&tabs, &QTabBar::currentChanged, this, [this](int page) {
        if (page != m_stack.currentIndex())
            goTo(*m_presenters[static_cast<std::size_t>(page)]);
    });
    connect(&back, &QAction::triggered, this, [this] { step(m_behind, m_ahead); });
    connect(&forward, &QAction::triggered, this, [this] { step(m_ahead, m_behind); });
    connect(&bench, &Workbench::resultsChanged, this, &Navigator::followResults);
    connect(&bench.intents, &Intents::showQuery, this,
            [this](const QString& query) { goToCells(query, {}); });
    connect(&bench.intents, &Intents::showCells, this,
            [this](const CellScope& scope) { goToCells({}, scope); });
}

Presenter& Navigator::current() const
{
    return *m_presenters[static_cast<std::size_t>(m_stack.currentIndex())];
}

void Navigator::goTo(const Presenter& presenter)
{
    if (&presenter != &current())
        leave();
    turnTo(m_stack.indexOf(&presenter.page()));
}

void Navigator::goToCells(const QString& query, const CellScope& scope)
{
    leave();
    m_matrix->view().forgetPlace();
    m_matrix->showCells(query, scope);
    turnTo(m_stack.indexOf(m_matrix));
}

void Navigator::setTitle(const Presenter& presenter, const QString& title)
{
    m_tabs.setTabText(m_stack.indexOf(&presenter.page()), title);
}

Presenter& Navigator::add(const QString& title, std::unique_ptr<Presenter> presenter)
{
    Page& page = presenter->page();
    auto* action = new QAction(title, this);
    action->setObjectName("goTo" + title);
    action->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + m_stack.count()));
    connect(action, &QAction::triggered, this, [this, wanted = presenter.get()] { goTo(*wanted); });
    connect(&page, &Page::selectionChanged, this, &Navigator::selectionChanged);
    m_matrix = m_matrix ? m_matrix : qobject_cast<MatrixPage*>(&page);
    m_actions << action;
    m_presenters.push_back(std::move(presenter));
    m_stack.addWidget(&page);
    m_tabs.setTabToolTip(m_tabs.addTab(title), action->shortcut().toString());
    followResults();
    return *m_presenters.back();
}

Navigator::Place Navigator::here() const
{
    const bool isCurrent = m_matrix->model().matrix() == m_bench.opened().matrix;
    return {m_stack.currentIndex(), m_matrix->query(), m_matrix->scope(),
            isCurrent ? m_matrix->view().currentCell() : std::nullopt};
}

void Navigator::leave()
{
    constexpr std::size_t mostPlaces = 50;
    m_ahead.clear();
    m_behind.push_back(here());
    if (m_behind.size() > mostPlaces)
        m_behind.erase(m_behind.begin());
}

void Navigator::step(std::vector<Place>& from, std::vector<Place>& to)
{
    const Place place = from.back();
    from.pop_back();
    to.push_back(here());
    if (m_stack.widget(place.page) == m_matrix) {
        if (place.cell)
            m_matrix->view().goToLater(m_bench.opened().matrix, *place.cell);
        m_matrix->showCells(place.query, place.scope);
    }
    turnTo(place.page);
}

void Navigator::turnTo(int page)
{
    m_stack.setCurrentIndex(page);
    m_tabs.setCurrentIndex(page);
    m_stack.currentWidget()->setFocus();
    m_back.setEnabled(!m_behind.empty());
    m_forward.setEnabled(!m_ahead.empty());
    Q_EMIT pageChanged();
}

/// The places that were visited point into other results, and so are forgotten.
void Navigator::followResults()
{
    const bool hasResults = m_bench.opened().matrix != nullptr;
    m_behind.clear();
    m_ahead.clear();
    turnTo(hasResults ? m_stack.currentIndex() : 0);
    for (int page = 1; page < m_tabs.count(); ++page) {
        m_tabs.setTabEnabled(page, hasResults);
        m_actions[page]->setEnabled(hasResults);
    }
}

} // namespace crosshatch
