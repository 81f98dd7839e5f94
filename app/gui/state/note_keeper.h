#pragma once

#include "app/usecases/open_results.h"
#include "models/items/job.h"
#include "models/items/write_queue.h"
#include "models/triage/note_book.h"

#include <QUndoStack>

namespace crosshatch {

/// The notes of the open results. It shows only what the store holds, so a note that is seen is
/// safe.
class NoteKeeper : public QObject {
    Q_OBJECT
public:
    NoteKeeper();

    void open(const OpenedResults& opened);
    void reload();
    /// Null until they are read.
    const std::shared_ptr<const NoteBook>& book() const { return m_book; }
    void change(MatrixPtr matrix, std::vector<CellAddress> cells, NoteChange change);

    /// Undo and Redo.
    QList<QAction*> undoActions();
    const WriteQueue& writes() const { return m_writes; }

Q_SIGNALS:
    void changed();
    void failed(const QString& message);

private:
    class Step;

    std::filesystem::path m_store;
    MatrixPtr m_matrix;
    std::shared_ptr<const NoteBook> m_book;
    Job m_reading;
    WriteQueue m_writes;
    QUndoStack m_undo;
};

} // namespace crosshatch
