#pragma once

#include "models/items/cell_scope.h"

#include <QWidget>

namespace crosshatch {

/// What the window needs to know of any of its pages.
class Page : public QWidget {
    Q_OBJECT
public:
    using QWidget::QWidget;

    virtual bool hasSelection() const { return false; }
    /// Sorted, with a title that says what they are.
    virtual CellScope selectedCells() const { return {}; }
    virtual void focusSearch() {}

Q_SIGNALS:
    void selectionChanged();
};

} // namespace crosshatch
