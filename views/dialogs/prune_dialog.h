#pragma once

#include <functional>

class QWidget;

namespace crosshatch {

/// A run goes only if both let it go. At least one is above zero.
struct PruneChoice {
    int keptRuns = 0;
    int keptDays = 0;
};

void askWhatToPrune(QWidget* parent, const std::function<void(PruneChoice)>& chosen);

} // namespace crosshatch
