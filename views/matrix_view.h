#pragma once

#include "models/triage/matrix.h"

#include <QTableView>

namespace crosshatch {

class MatrixModel;

class MatrixView : public QTableView {
    Q_OBJECT
public:
    explicit MatrixView(MatrixModel& model, QWidget* parent = nullptr);

    /// Shown while there are no rows.
    void setEmptyText(const QString& text);
    std::optional<CellAddress> currentCell() const;
    std::vector<CellAddress> selectedRedCells() const;

Q_SIGNALS:
    void currentCellChanged();
    void selectedCellsChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showNewRows();
    void fitColumns();

    MatrixModel& m_model;
    QString m_emptyText;
    /// To keep the user's place when only the filter changes.
    std::weak_ptr<const Matrix> m_lastMatrix;
    std::optional<CellAddress> m_lastCell;
};

} // namespace crosshatch
