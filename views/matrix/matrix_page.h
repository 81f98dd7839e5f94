#pragma once

#include "models/items/matrix_model.h"
#include "models/triage/query/completion.h"
#include "views/pages/page.h"

class QLabel;

namespace crosshatch {

class BackendBar;
class CellActions;
class ColumnsMenu;
class Inspector;
class Intents;
class MatrixView;
class PlainLabel;
class QueriesMenu;
class QueryChips;
class QueryEdit;

/// The matrix with its backends, filter and inspector. It says what the user wants to see, and
/// leaves it to others to fill the model.
class MatrixPage : public Page {
    Q_OBJECT
public:
    MatrixPage(const CellActions& cellActions, Intents& intents);

    void showMatrix(MatrixPtr matrix);
    void showCells(const QString& query, CellScope scope);
    void setVocabulary(QueryVocabulary vocabulary);
    /// `position` counts bytes of the query, and is negative if the fault has none.
    void showFilterError(const QString& message, int position);
    /// Empties the matrix and says why, unless the text is empty.
    void showFilterWork(const QString& text);

    QString query() const;
    const CellScope& scope() const { return m_scope; }
    const RowArrangement& arrangement() const { return m_arrangement; }
    MatrixModel& model() const { return *m_model; }
    MatrixView& view() const { return *m_view; }
    Inspector& inspector() const { return *m_inspector; }
    QueriesMenu& queries() const { return *m_queries; }
    QAction& grouping() const { return *m_grouping; }

    bool hasSelection() const override;
    CellScope selectedCells() const override;
    void focusSearch() override;

Q_SIGNALS:
    /// The query, the scope or the arrangement.
    void wishesChanged();

private:
    void createActions();
    void layOut(const CellActions& cellActions);
    void readWishes();
    void sortBy(int column);
    void goToAlarming(bool forwards);
    void showCounts();

    Intents& m_intents;
    MatrixPtr m_matrix;
    CellScope m_scope;
    RowArrangement m_arrangement;
    MatrixModel* m_model;
    BackendBar* m_backends;
    QueryEdit* m_filter;
    PlainLabel* m_filterState;
    QueryChips* m_chips;
    MatrixView* m_view;
    Inspector* m_inspector;
    QLabel* m_counts;
    QueriesMenu* m_queries;
    ColumnsMenu* m_columns;
    QAction* m_grouping = nullptr;
};

} // namespace crosshatch
