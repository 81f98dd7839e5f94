#pragma once

#include "models/items/matrix_model.h"
#include "models/items/run_summary.h"
#include "models/triage/query/completion.h"
#include "views/pages/page.h"

class QLabel;

namespace crosshatch {

class BackendBar;
class CellActions;
class Chip;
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
    /// What changed, or without a base what is red. If there is none, all tests.
    void showFirstScreen();
    /// With no query and no scope, all tests.
    void showCells(const QString& query, CellScope scope);
    void setVocabulary(QueryVocabulary vocabulary);
    /// `position` counts bytes of the query, and is negative if the fault has none.
    void showFilterError(const QString& message, int position);
    /// Empties the matrix and says why, unless the text is empty.
    void showFilterWork(const QString& text);

    /// That of the filter box, or while it is empty that of the first screen.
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
    bool isUnfiltered() const;
    void setFilter(const QString& query, CellScope scope);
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
    FirstScreen m_firstScreen;
    /// With no filter, in place of the first screen.
    bool m_showsAll = false;
    MatrixModel* m_model;
    PlainLabel* m_summary;
    BackendBar* m_backends;
    Chip* m_firstChip;
    Chip* m_allChip;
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
