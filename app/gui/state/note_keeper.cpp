#include "app/gui/state/note_keeper.h"

#include "app/usecases/results/notes.h"
#include "models/items/qt_text.h"

#include <QAction>

namespace crosshatch {

/// Holds notes by their keys once it has been made, so it can be undone with other runs open.
class NoteKeeper::Step : public QUndoCommand {
public:
    Step(NoteKeeper& keeper, MatrixPtr matrix, std::vector<CellAddress> cells, NoteChange change)
        : QUndoCommand(tr("the Note on %1").arg(countedForUser(cells.size(), "cell"))),
          m_keeper(keeper),
          m_state(std::make_shared<State>(
              State{keeper.m_store, std::move(matrix), std::move(cells), std::move(change)}))
    {
    }

    void redo() override
    {
        write([](State& state, const std::stop_token& stop) {
            if (!state.matrix)
                return replaceNotes(state.store, state.head, state.edits.before, state.edits.after,
                                    stop);
            state.head = state.matrix->head().info;
            state.edits = changeNotes(state.store, *state.matrix, state.cells, state.change, stop);
            state.matrix = nullptr;
        });
    }

    void undo() override
    {
        write([](State& state, const std::stop_token& stop) {
            replaceNotes(state.store, state.head, state.edits.after, state.edits.before, stop);
        });
    }

private:
    /// Only the queue's thread touches it.
    struct State {
        std::filesystem::path store;
        /// Null once `edits` are known.
        MatrixPtr matrix;
        std::vector<CellAddress> cells;
        NoteChange change;
        NoteEdits edits;
        RunInfo head;
    };

    void write(void (*save)(State&, const std::stop_token&))
    {
        m_keeper.m_writes.add(
            [save, state = m_state](const std::stop_token& stop) { save(*state, stop); },
            [&keeper = m_keeper] { keeper.reload(); });
    }

    NoteKeeper& m_keeper;
    std::shared_ptr<State> m_state;
};

NoteKeeper::NoteKeeper()
{
    connect(&m_reading, &Job::failed, this, &NoteKeeper::failed);
    connect(&m_writes, &WriteQueue::failed, this, [this](const QString& message) {
        Q_EMIT failed(
            tr("The note was not saved: %1. Undo and Redo will try it again.").arg(message));
    });
}

void NoteKeeper::open(const OpenedResults& opened)
{
    if (std::exchange(m_store, opened.request.store) != m_store)
        m_undo.clear();
    m_matrix = opened.matrix;
    m_book = nullptr;
    reload();
}

void NoteKeeper::reload()
{
    if (!m_matrix)
        return m_reading.abandon();
    m_reading.start(
        [store = m_store, matrix = m_matrix](const std::stop_token& stop) {
            return std::make_shared<const NoteBook>(loadNoteBook(store, *matrix, stop));
        },
        [this](std::shared_ptr<const NoteBook> book) {
            const bool isSame = m_book && m_book->all() == book->all();
            m_book = std::move(book);
            if (!isSame)
                Q_EMIT changed();
        });
}

void NoteKeeper::change(MatrixPtr matrix, std::vector<CellAddress> cells, NoteChange change)
{
    m_undo.push(new Step(*this, std::move(matrix), std::move(cells), std::move(change)));
}

QList<QAction*> NoteKeeper::undoActions()
{
    QAction* undo = m_undo.createUndoAction(this, tr("&Undo"));
    QAction* redo = m_undo.createRedoAction(this, tr("Re&do"));
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    return {undo, redo};
}

} // namespace crosshatch
