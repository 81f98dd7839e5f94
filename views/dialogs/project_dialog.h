#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace crosshatch {

/// `current` is the project of the selected runs, or empty if they are of several. With `isForAll`
/// the user wants the whole of it renamed or merged.
void askForProject(QWidget* parent, const QStringList& projects, const QString& current,
                   const std::function<void(const QString& project, bool isForAll)>& chosen);

} // namespace crosshatch
