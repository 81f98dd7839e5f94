#pragma once

#include "models/items/cell_scope.h"
#include "models/items/job.h"
#include "models/items/outline_lines.h"

#include <QAbstractTableModel>

class QItemSelection;

namespace crosshatch {

/// The rows of a matrix that a filter keeps, alone or in groups. Its columns are the devices, and
/// the tests' names are its vertical header.
class MatrixModel : public QAbstractTableModel {
    Q_OBJECT
public:
    explicit MatrixModel(QObject* parent = nullptr);

    /// What is shown stays until the new rows are ready.
    void show(MatrixPtr matrix, Filter filter, RowArrangement arrangement = {});
    bool isBusy() const { return m_filtering.isRunning(); }
    /// They show only while that matrix does. Either may be null; `collected` is sorted.
    void setMarks(MatrixPtr matrix, std::shared_ptr<const NoteBook> notes, SharedCells collected);

    /// Null while there is nothing to show.
    const MatrixPtr& matrix() const { return m_rows.matrix; }
    const Selection& kept() const { return m_rows.kept; }
    const OutlineLines& lines() const { return m_rows.lines; }
    const RowArrangement& arrangement() const { return m_rows.arrangement; }
    const NameFacets& facets() const { return *m_rows.facets; }
    /// Null for the line of a test.
    const RowOutline::Group* groupAt(int line) const;
    bool hasNote(CellAddress at) const;
    bool isCollected(CellAddress at) const;

    /// Nothing for the line of a group.
    std::optional<CellAddress> cellAt(const QModelIndex& index) const;
    /// The column to look at first in a line: a kept one, and of those the worst.
    int leadingColumn(int line) const;
    /// Opens the groups around the cell. Invalid if the filter hides its row.
    QModelIndex reveal(CellAddress at);
    void setOpen(int line, bool open);
    void toggle(int line) { setOpen(line, !lines().isOpen(lines()[line])); }
    void setAllOpen(bool open);

    /// The kept, alarming cell after or before `from`, going round at the end.
    std::optional<CellAddress> nextAlarming(const QModelIndex& from, bool forwards) const;
    /// Sorted. A cell that the filter dims counts only if it was picked singly.
    std::vector<CellAddress> cellsIn(const QItemSelection& selection) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

Q_SIGNALS:
    /// `position` counts bytes of the query, and is negative if the fault has none.
    void filterFailed(const QString& message, int position);
    void marksChanged();

private:
    struct Rows {
        MatrixPtr matrix;
        std::shared_ptr<const NameFacets> facets;
        Selection kept;
        RowArrangement arrangement;
        OutlineLines lines;
    };

    QString describe(const QModelIndex& index) const;
    QString nameOfLine(int line, bool inFull) const;

    Rows m_rows;
    MatrixPtr m_marked;
    std::shared_ptr<const NoteBook> m_notes;
    SharedCells m_collected;
    Job m_filtering;
};

} // namespace crosshatch
