#pragma once

#include "app/gui/state/preferences.h"
#include "app/usecases/pull/pull_runs.h"

class QWidget;

namespace crosshatch {

/// The preferences keep the server that was given last for each service.
void askWhatToPull(QWidget* parent, Preferences& preferences,
                   const std::function<void(const PullOptions&)>& chosen);

} // namespace crosshatch
