#pragma once

#include "models/triage/matrix.h"

#include <QTableView>

class QLabel;

namespace crosshatch {

class ColumnHeader;
class MatrixDelegate;
class MatrixModel;
class NameHeader;

/// By name, so that it holds for other runs too.
struct ColumnLayout {
    QStringList order;
    QStringList hidden;
};

class MatrixView : public QTableView {
    Q_OBJECT
public:
    explicit MatrixView(MatrixModel& model);

    /// Shown while there are no rows.
    void setEmptyText(const QString& text);
    const ColumnLayout& columnLayout() const { return m_layout; }
    void setColumnLayout(ColumnLayout layout);

    std::optional<CellAddress> currentCell() const;
    /// Those in hidden columns are left out.
    std::vector<CellAddress> selectedCells() const;
    /// Does nothing if the filter hides its row.
    void goTo(CellAddress at);
    /// The cell to go to when the next rows of that matrix arrive.
    void goToLater(const MatrixPtr& matrix, CellAddress at);

    /// The next rows will be shown from their top.
    void forgetPlace() { goToLater(nullptr, {}); }

Q_SIGNALS:
    void currentCellChanged();
    void selectedCellsChanged();
    void columnLayoutChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void updateGeometries() override;

private:
    void showNewRows();
    void arrangeColumns();
    void noteColumnOrder();
    void fitColumns();
    void moveToLeadingCell(int line, QItemSelectionModel::SelectionFlags command);

    MatrixModel& m_model;
    NameHeader* m_names;
    ColumnHeader* m_columns;
    MatrixDelegate* m_delegate;
    QLabel* m_corner;
    QString m_emptyText;
    ColumnLayout m_layout;
    bool m_arranging = false;
    /// To keep the user's place when only the filter changes.
    std::weak_ptr<const Matrix> m_lastMatrix;
    std::optional<CellAddress> m_lastCell;
    bool m_lastCellIsWanted = false;
};

} // namespace crosshatch
