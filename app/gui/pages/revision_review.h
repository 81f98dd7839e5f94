#pragma once

#include "app/gui/state/workbench.h"

class QAction;
class QWidget;

namespace crosshatch {

/// Opens a window that compares the skips of two revisions. It needs no results, and starts from
/// the repository and commits of any that are open.
void showRevisionReview(Workbench& bench, QWidget& parent);

/// The same as an item for a menu, which `window` owns.
QAction* revisionReviewAction(Workbench& bench, QWidget& window);

} // namespace crosshatch
