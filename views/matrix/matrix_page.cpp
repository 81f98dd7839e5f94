#include "views/matrix/matrix_page.h"

#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/review/finding.h"
#include "models/triage/cell_keys.h"
#include "models/triage/query/editing.h"
#include "views/cell_actions.h"
#include "views/inspector/inspector.h"
#include "views/intents.h"
#include "views/matrix/backend_bar.h"
#include "views/matrix/legend.h"
#include "views/matrix/matrix_menus.h"
#include "views/matrix/matrix_view.h"
#include "views/matrix/query_chips.h"
#include "views/matrix/query_edit.h"
#include "views/parts/chip.h"
#include "views/parts/layouts.h"
#include "views/parts/plain_label.h"

#include <QHeaderView>

#include <utility>

namespace crosshatch {

MatrixPage::MatrixPage(const CellActions& cellActions, Intents& intents)
    : m_intents(intents),
      m_model(new MatrixModel(this)),
      m_summary(new PlainLabel("backendSummary")),
      m_backends(new BackendBar),
      m_firstChip(withName(new Chip({}, Hue::Blue), "firstScreen")),
      m_allChip(withName(new Chip({}, Hue::Blue), "allTests")),
      m_filter(new QueryEdit),
      m_filterState(new PlainLabel("filterState")),
      m_chips(new QueryChips),
      m_view(new MatrixView(*m_model)),
      m_inspector(new Inspector(intents, *cellActions.compare)),
      m_counts(withName(new QLabel, "counts")),
      m_queries(new QueriesMenu(this)),
      m_columns(new ColumnsMenu(*m_model, *m_view))
{
    m_counts->setTextFormat(Qt::PlainText);
    m_counts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    cellActions.offerIn(*m_view);
    m_view->removeAction(cellActions.showInMatrix);
    setFocusProxy(m_view);
    createActions();
    layOut(cellActions);

    const auto setQuery = [this](const QString& query) { setFilter(query, m_scope); };
    connect(m_firstChip, &Chip::clicked, this, &MatrixPage::showFirstScreen);
    connect(m_allChip, &Chip::clicked, this, [this] { showCells({}, {}); });
    connect(m_backends, &BackendBar::queryEdited, this, setQuery);
    connect(m_backends, &BackendBar::parameterDisowned, &intents, &Intents::disownParameter);
    connect(m_chips, &QueryChips::queryEdited, this, setQuery);
    connect(m_chips, &QueryChips::scopeDropped, this, [this] { setFilter(m_filter->text(), {}); });
    connect(m_queries, &QueriesMenu::chosen, &intents, &Intents::showQuery);
    connect(m_filter, &QLineEdit::textChanged, this, &MatrixPage::readWishes);
    connect(m_filter, &QueryEdit::left, m_view, [this] { m_view->setFocus(); });
    connect(m_model, &MatrixModel::filterFailed, this, &MatrixPage::showFilterError);
    connect(m_model, &MatrixModel::modelReset, this, &MatrixPage::showCounts);
    connect(m_view, &MatrixView::columnLayoutChanged, this, &MatrixPage::showCounts);
    connect(m_view, &MatrixView::selectedCellsChanged, this, &Page::selectionChanged);
    connect(m_inspector, &Inspector::cellWanted, m_view, &MatrixView::goTo);
    connect(m_columns, &ColumnsMenu::sortWanted, this, &MatrixPage::sortBy);
    QHeaderView* header = m_view->horizontalHeader();
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header, &QHeaderView::customContextMenuRequested, this,
            [this, header](const QPoint& at) { m_columns->popup(header->mapToGlobal(at)); });
    // A click on a header sorts, and must not also select a million cells.
    disconnect(header, nullptr, m_view, SLOT(selectColumn(int)));
    disconnect(header, SIGNAL(sectionEntered(int)), m_view, nullptr);
    connect(header, &QHeaderView::sectionClicked, this, &MatrixPage::sortBy);
}

void MatrixPage::showMatrix(MatrixPtr matrix)
{
    // A reload, or the choice of a repository to explain it, must not lose the user's cell.
    const MatrixPtr& shown = m_model->matrix();
    if (const auto current = m_view->currentCell();
        current && matrix && matrix->head().info.name == shown->head().info.name) {
        const std::array keys{keyOf(*shown, *current)};
        if (const auto same = locateKeys(*matrix, keys); !same.empty())
            m_view->goToLater(matrix, same.front().at);
    }
    const auto runsOf = [](const MatrixPtr& one) {
        return std::pair(one ? one->head().info.name : "",
                         one && one->base() ? one->base()->info.name : "");
    };
    m_showsAll = m_showsAll && runsOf(matrix) == runsOf(m_matrix);
    m_matrix = std::move(matrix);
    m_scope = {};
    m_arrangement = {m_arrangement.grouped};
    m_firstScreen = m_matrix ? firstScreenOf(*m_matrix) : FirstScreen();
    m_summary->setPlainText(m_matrix ? summaryOfBackends(*m_matrix) : QString());
    m_firstChip->setTitle(m_firstScreen.title + ' ' + shortNumber(m_firstScreen.cellCount));
    m_firstChip->setVisible(m_firstScreen.cellCount > 0);
    m_allChip->setTitle(tr("All tests"));
    if (m_matrix)
        m_backends->show(*m_matrix);
    readWishes();
}

void MatrixPage::showFirstScreen()
{
    m_showsAll = false;
    m_arrangement = {m_arrangement.grouped};
    m_view->forgetPlace();
    setFilter({}, {});
}

void MatrixPage::showCells(const QString& query, CellScope scope)
{
    const bool isFirst =
        !scope.cells && m_firstScreen.cellCount > 0 && query == m_firstScreen.query;
    if (isFirst || (!scope.cells && query.isEmpty()))
        m_showsAll = !isFirst;
    setFilter(isFirst ? QString() : query, std::move(scope));
}

bool MatrixPage::isUnfiltered() const
{
    return !m_scope.cells && m_filter->text().trimmed().isEmpty();
}

void MatrixPage::setFilter(const QString& query, CellScope scope)
{
    m_scope = std::move(scope);
    if (query == m_filter->text())
        readWishes();
    else
        m_filter->setText(query);
}

void MatrixPage::setVocabulary(QueryVocabulary vocabulary)
{
    m_filter->setVocabulary(std::move(vocabulary));
}

void MatrixPage::showFilterError(const QString& message, int position)
{
    m_filter->markFault(position);
    m_filterState->setHue(Hue::Red);
    m_filterState->setPlainText(tr("Not applied: %1.").arg(message));
    // The rows of another run must not stay under this one's name.
    if (m_model->matrix() != m_matrix)
        m_model->show(m_matrix, {}, m_arrangement);
}

void MatrixPage::showFilterWork(const QString& text)
{
    m_filterState->setHue(Hue::Grey);
    m_filterState->setPlainText(text);
    if (text.isEmpty())
        return m_filter->markFault(-1);
    // The rows of an earlier query must not pass for the answer to this one.

    if (m_model->matrix() || m_model->isBusy())
        m_model->show(nullptr, {});
}

QString MatrixPage::query() const
{
    return isUnfiltered() && !m_showsAll && m_firstScreen.cellCount > 0 ? m_firstScreen.query
                                                                        : m_filter->text();
}

bool MatrixPage::hasSelection() const
{
    return m_model->matrix() == m_matrix && !m_view->selectionModel()->selection().isEmpty();
}

CellScope MatrixPage::selectedCells() const
{
    auto cells = m_view->selectedCells();
    auto title = cells.empty() ? QString() : toQt(describeCells(*m_matrix, cells));
    return scopeOf(std::move(title), std::move(cells));
}

void MatrixPage::focusSearch()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

void MatrixPage::createActions()
{
    const auto add = std::bind_front(namedAction, std::ref(*this));
    add("showFirstScreen", tr("Show &What Changed, or Is Red"), Qt::SHIFT | Qt::Key_Escape,
        [this] { showFirstScreen(); });
    add("showAll", tr("Show &All Tests"), Qt::Key_Escape, [this] { showCells({}, {}); });
    addAction(m_queries->menuAction());
    add("nextBroken", tr("&Next Regression"), Qt::Key_F8, [this] { goToAlarming(true); });
    add("previousBroken", tr("&Previous Regression"), Qt::SHIFT | Qt::Key_F8,
        [this] { goToAlarming(false); });
    m_grouping = add("group", tr("&Group"), Qt::CTRL | Qt::Key_G, nullptr);
    m_grouping->setCheckable(true);
    m_grouping->setToolTip(tr("Group by file, class and test (Ctrl+G)"));
    connect(m_grouping, &QAction::toggled, this, [this](bool on) {
        m_arrangement.grouped = on;
        if (const auto cell = m_view->currentCell())
            m_view->goToLater(m_model->matrix(), *cell);
        readWishes();
    });
    add("openAll", tr("&Open All Groups"), Qt::CTRL | Qt::Key_Plus,
        [this] { m_model->setAllOpen(true); });
    add("closeAll", tr("C&lose All Groups"), Qt::CTRL | Qt::Key_Minus,
        [this] { m_model->setAllOpen(false); });
    addAction(m_columns->menuAction());
    add("inspect", tr("Go to &Inspector and Back"), Qt::Key_F6,
        [this] { (m_view->hasFocus() ? static_cast<QWidget*>(m_inspector) : m_view)->setFocus(); });
}

void MatrixPage::layOut(const CellActions& cellActions)
{
    QBoxLayout* tools = rowOf({m_firstChip, m_allChip, stretched(m_filter)});
    addButtons(*tools, {m_queries->menuAction(), m_grouping, m_columns->menuAction()});
    tools->addSpacing(14);
    addButtons(*tools, {cellActions.note, cellActions.collect, cellActions.skip,
                        cellActions.expectFailure});
    setLayout(pageOf({m_summary, m_backends, tools, m_filterState, m_chips,
                      stretched(splitterOf("matrixSplit", m_view, m_inspector, 58)),
                      rowOf({stretched(m_counts), new Legend})}));
}

void MatrixPage::readWishes()
{
    m_filter->markFault(-1);
    m_filterState->setPlainText({});

    const bool isFirst = query() != m_filter->text();
    m_firstChip->setChecked(isFirst);
    m_allChip->setChecked(isUnfiltered() && !isFirst);
    const auto text = m_filter->text().toStdString();
    try {
        parseQuery(text);
    } catch (const QueryError& error) {
        return showFilterError(toQt(error.cause()), static_cast<int>(error.position()));
    }
    m_arrangement.worstFirst = isFirst || !requiredValues(text, "change").empty();
    m_backends->showQuery(text);
    if (m_matrix)
        m_chips->show(*m_matrix, text, m_scope);
    Q_EMIT wishesChanged();
}

/// A second click turns the order round, and a third goes back to that of the names.
void MatrixPage::sortBy(int column)
{
    const auto wanted = static_cast<std::uint32_t>(column);
    const bool again = m_arrangement.sortColumn == wanted;
    const bool byName = column < 0 || (again && m_arrangement.reversed);
    m_arrangement = {m_arrangement.grouped, byName ? std::nullopt : std::optional(wanted),
                     again && !byName};
    m_view->forgetPlace();
    readWishes();
}

void MatrixPage::goToAlarming(bool forwards)
{
    if (const auto cell = m_model->nextAlarming(m_view->currentIndex(), forwards))
        m_view->goTo(*cell);
    else if (m_matrix)
        Q_EMIT m_intents.confirm(m_matrix->base() ? tr("Nothing here is newly broken.")
                                                  : tr("Nothing here is red."));
}

void MatrixPage::showCounts()
{
    const MatrixPtr& matrix = m_model->matrix();
    m_view->setEmptyText(
        !matrix ? QString()
        : matrix->rows().empty()
            ? tr("This run has no results of single tests. The Start page shows what it does have.")
            : tr("No test matches. Press Esc to show all tests."));
    if (!matrix)
        return m_counts->clear();
    const Selection& kept = m_model->kept();
    auto text = countedForUser(matrix->rows().size(), "test");
    if (kept.rows().size() < matrix->rows().size())
        text = tr("%1 of %2").arg(numberForUser(kept.rows().size()), text);
    text += ", " + countedForUser(kept.resultCount(), "cell");
    const auto hidden = static_cast<std::size_t>(m_view->horizontalHeader()->hiddenSectionCount());
    m_counts->setText(
        hidden == 0 ? text : tr("%1  ·  %2 hidden").arg(text, countedForUser(hidden, "column")));
}

} // namespace crosshatch
