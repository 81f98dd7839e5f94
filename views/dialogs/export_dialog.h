#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace crosshatch {

/// Asks what an export holds, and then for its file, which is named after `run` at first.
void askHowToExport(QWidget* parent, const QString& run,
                    const std::function<void(const QString& file, bool hasNotes)>& chosen);

} // namespace crosshatch
