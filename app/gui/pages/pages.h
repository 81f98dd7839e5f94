#pragma once

#include "app/gui/pages/presenter.h"

namespace crosshatch {

class Opener;

// Each makes a page, and the presenter that fills it. MainWindow::addPages() lists them.

/// `ways` open new results.
std::unique_ptr<Presenter> presentWelcome(Workbench& bench, Opener& opener,
                                          const QList<QAction*>& ways);
std::unique_ptr<Presenter> presentOverview(Workbench& bench);
std::unique_ptr<Presenter> presentMatrix(Workbench& bench);
std::unique_ptr<Presenter> presentReview(Workbench& bench);
std::unique_ptr<Presenter> presentClusters(Workbench& bench);
std::unique_ptr<Presenter> presentGap(Workbench& bench);
std::unique_ptr<Presenter> presentSkips(Workbench& bench);
std::unique_ptr<Presenter> presentLint(Workbench& bench);
std::unique_ptr<Presenter> presentPatch(Workbench& bench);

} // namespace crosshatch
