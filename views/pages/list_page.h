#pragma once

#include "views/pages/page.h"

#include <functional>

class QBoxLayout;
class QLineEdit;

namespace crosshatch {

class CellActions;
class PlainLabel;
class RecordDetails;
class RecordView;
class StatePanel;

/// A list with a search box, and beside it the details of its current record.
class ListPage : public Page {
    Q_OBJECT
public:
    /// The cells of one record, and what to call them.
    using CellsOfRecord = std::function<CellScope(std::size_t record)>;

    /// `name` is that of the page as an object.
    ListPage(const char* name, const QString& title, RecordDetails* details,
             const CellActions& cellActions);

    /// For the page's own choices, left of the search box.
    void addChoice(const QString& label, QWidget* choice);
    /// For further ones, in a line of their own.
    void addFilter(const QString& label, QWidget* choice);
    void addButton(QAction* action);
    /// A button of its own, which is also in the list's menu.
    QAction* addCommand(const char* name, const QString& text, const std::function<void()>& act);
    void setSummary(const QString& text);
    void setCellsOfRecord(CellsOfRecord cellsOf) { m_cellsOf = std::move(cellsOf); }
    void clearSearch();

    RecordView& list() const { return *m_list; }
    RecordDetails& details() const { return *m_details; }
    StatePanel& state() const { return *m_state; }

    bool hasSelection() const override;
    CellScope selectedCells() const override;
    void focusSearch() override;

private:
    QBoxLayout* m_tools;
    QBoxLayout* m_filters;
    QLineEdit* m_search;
    PlainLabel* m_summary;
    RecordView* m_list;
    RecordDetails* m_details;
    StatePanel* m_state;
    CellsOfRecord m_cellsOf;
};

} // namespace crosshatch
