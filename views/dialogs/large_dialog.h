#pragma once

#include <QDialog>

namespace crosshatch {

/// A dialog for reading, with a Close button, that takes a share of its parent's window. It deletes
/// itself when it is closed.
QDialog* largeDialogOf(QWidget* parent, const char* name, const QString& title, QLayout* content,
                       qreal share);

} // namespace crosshatch
