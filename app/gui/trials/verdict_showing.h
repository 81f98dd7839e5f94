#pragma once

#include "app/gui/state/workbench.h"

namespace crosshatch {

/// Reads a trial's folder, keeps its results in the store and shows them. It runs nothing.
void showVerdictOf(Workbench& bench, QWidget& parent, const QString& folder);

/// The same for each of the paths that is a trial. Returns the others.
QStringList showVerdictsAmong(Workbench& bench, QWidget& parent, QStringList paths);

} // namespace crosshatch
