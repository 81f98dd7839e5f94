#pragma once

#include "app/gui/state/basket_file.h"
#include "app/usecases/open_results.h"
#include "models/items/cell_scope.h"
#include "models/items/write_queue.h"

namespace crosshatch {

/// What the user has collected for a patch, and where that is in the open results.
class BasketKeeper : public QObject {
    Q_OBJECT
public:
    struct Contents {
        BasketItems items;
        /// For each item, its cells that the matrix has.
        std::vector<SharedCells> cellsOfItems;
        /// All of those, sorted.
        SharedCells cells;
    };

    BasketKeeper();

    void open(const OpenedResults& opened);
    const Contents& contents() const { return m_contents; }
    /// While it is, the contents are about to change.
    bool isBusy() const { return !m_changes.isEmpty(); }

    void addCells(const CellScope& scope);
    void addSites(const QString& title, std::span<const Location> sites);
    void setAction(BasketItems items, std::optional<PatchAction> action);
    /// Gives the action to what the last change added, if that is still being made.
    void setActionOfAdded(PatchAction action);
    void remove(BasketItems items);

Q_SIGNALS:
    void changed();
    void failed(const QString& message);

private:
    /// Every change goes through the file, which another window may have changed too.
    void edit(std::function<void(BasketItems&)> change);

    BasketPlace m_place;
    MatrixPtr m_matrix;
    Contents m_contents;
    bool m_isAdding = false;
    WriteQueue m_changes;
};

} // namespace crosshatch
