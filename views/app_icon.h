#pragma once

#include <QIcon>

namespace crosshatch {

/// A small matrix with one red cell.
QIcon appIcon();

} // namespace crosshatch
