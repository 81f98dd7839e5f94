#pragma once

#include "models/items/job.h"
#include "models/triage/selection.h"

#include <QAbstractTableModel>

class QItemSelection;

namespace crosshatch {

/// The rows of a matrix that a filter keeps: the test in the first column, and then the devices.
class MatrixModel : public QAbstractTableModel {
    Q_OBJECT
public:
    static constexpr int testColumn = 0;

    explicit MatrixModel(QObject* parent = nullptr);

    /// What is shown stays until the new rows are ready.
    void show(MatrixPtr matrix, Filter filter);
    bool isBusy() const { return m_filtering.isRunning(); }

    /// Null while there is nothing to show.
    const MatrixPtr& matrix() const { return m_matrix; }
    const Selection& kept() const { return m_kept; }

    /// For the test's column: the first kept cell of the row, or a worse one.
    CellAddress cellAt(const QModelIndex& index) const;
    /// Invalid if the filter hides the row.
    QModelIndex indexOf(CellAddress at) const;
    /// The red cells of a selection. One that the filter dims counts only if it was picked singly.
    std::vector<CellAddress> redCellsIn(const QItemSelection& selection) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

Q_SIGNALS:
    void filterFailed(const QString& message);

private:
    QString describe(CellAddress at) const;

    MatrixPtr m_matrix;
    Selection m_kept;
    Job m_filtering;
};

/// "fail", or in a comparison "regression: pass → fail".
QString outcomeSummary(const Matrix& matrix, CellAddress at);

} // namespace crosshatch
