#pragma once

#include "models/domain/run.h"

#include <QStringList>

#include <functional>

class QWidget;

namespace crosshatch {

/// Asks where some runs are to move. `old` is their project, or empty if they are of several.
/// `isForAll` is set if the rest of that project is to move with them.
void askForProject(QWidget* parent, const QStringList& projects, const QString& old,
                   const std::function<void(const std::string& name, bool isForAll)>& chosen);

/// Asks which column of the run is wrong, and what it really is.
void askForColumnName(
    QWidget* parent, const RunInfo& run,
    const std::function<void(const std::string& from, const std::string& to)>& chosen);

} // namespace crosshatch
