#pragma once

#include "models/triage/query/saved.h"

#include <QMenu>

namespace crosshatch {

class MatrixModel;
class MatrixView;

/// The built-in and the saved queries.
class QueriesMenu : public QMenu {
    Q_OBJECT
public:
    explicit QueriesMenu(QWidget* parent);

    void showQueries(const std::vector<SavedQuery>& queries);

Q_SIGNALS:
    void chosen(const QString& query);
    void saveWanted();
    void removalWanted(const QString& name);
};

/// Hides, moves and sorts by columns: all that the header does under the mouse, for the keyboard
/// too.
class ColumnsMenu : public QMenu {
    Q_OBJECT
public:
    ColumnsMenu(const MatrixModel& model, MatrixView& view);

Q_SIGNALS:
    /// Negative for the order by name.
    void sortWanted(int column);

private:
    void fill();
    void move(int column, int steps);

    const MatrixModel& m_model;
    MatrixView& m_view;
};

} // namespace crosshatch
