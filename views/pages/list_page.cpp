#include "views/pages/list_page.h"

#include "views/cell_actions.h"
#include "views/pages/record_details.h"
#include "views/parts/layouts.h"
#include "views/parts/plain_label.h"
#include "views/parts/record_view.h"
#include "views/parts/state_panel.h"

#include <QLineEdit>

namespace crosshatch {

ListPage::ListPage(const char* name, const QString& title, RecordDetails* details,
                   const CellActions& cellActions)
    : m_search(withName(new QLineEdit, "search", tr("Search"))),
      m_summary(new PlainLabel("summary")),
      m_list(new RecordView(title)),
      m_details(details)
{
    setObjectName(name);
    m_search->setPlaceholderText(tr("Search every column; -word leaves out"));
    m_search->setClearButtonEnabled(true);
    cellActions.offerIn(*m_list);
    setFocusProxy(m_list);

    m_tools = rowOf({stretched(m_search)});
    m_tools->addSpacing(14);
    m_filters = rowOf({});
    addButtons(*m_tools, {cellActions.showInMatrix, cellActions.note, cellActions.collect});
    QSplitter* splitter = splitterOf((name + std::string("Split")).c_str(), m_list, details, 64);
    m_state =
        new StatePanel(widgetOf(pageOf({m_tools, m_filters, m_summary, stretched(splitter)})));
    setLayout(columnOf({m_state}));

    connect(m_search, &QLineEdit::textChanged, &m_list->records(), &RecordModel::search);
    connect(m_search, &QLineEdit::returnPressed, m_list, [this] { m_list->setFocus(); });
    connect(m_list, &RecordView::selectedRecordsChanged, this, &Page::selectionChanged);
    connect(m_list, &RecordView::activated, cellActions.showInMatrix, &QAction::trigger);
    connect(m_state, &StatePanel::currentChanged, this, [this] {
        if (m_list->isVisible())
            m_list->setFocus();
        Q_EMIT selectionChanged();
    });
    addAction(tr("Clear the Search"), Qt::Key_Escape, this, &ListPage::clearSearch);
}

void ListPage::addChoice(const QString& label, QWidget* choice)
{
    if (label.isEmpty())
        return m_tools->insertWidget(m_tools->indexOf(m_search), choice);
    choice->setAccessibleName(label);
    m_tools->insertLayout(m_tools->indexOf(m_search), rowOf({new QLabel(label), choice}));
}

void ListPage::addFilter(const QString& label, QWidget* choice)
{
    if (m_filters->isEmpty())
        m_filters->addStretch();
    choice->setAccessibleName(label);
    QBoxLayout* pair = rowOf({new QLabel(label), choice});
    pair->addSpacing(8);
    m_filters->insertLayout(m_filters->count() - 1, pair);
}

void ListPage::addButton(QAction* action)
{
    addButtons(*m_tools, {action});
    m_list->addAction(action);
}

QAction* ListPage::addCommand(const char* name, const QString& text,
                              const std::function<void()>& act)
{
    QAction* action = namedAction(*m_list, name, text, {}, act);
    addButtons(*m_tools, {action});
    return action;
}

void ListPage::setSummary(const QString& text)
{
    m_summary->setPlainText(text);
}

void ListPage::clearSearch()
{
    m_search->clear();
}

bool ListPage::hasSelection() const
{
    return m_state->showsContent() && m_list->currentRecord()
           && !m_list->selectionModel()->selection().isEmpty();
}

CellScope ListPage::selectedCells() const
{
    std::vector<CellScope> scopes;
    std::ranges::transform(m_list->selectedRecords(), std::back_inserter(scopes), m_cellsOf);
    return unionOf(scopes, m_list->accessibleName());
}

void ListPage::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

} // namespace crosshatch
