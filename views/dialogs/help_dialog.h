#pragma once

#include <QString>

class QWidget;

namespace crosshatch {

class Intents;

/// Shows the manual that is in the program's resources, at a link such as "window.md#gap".
void openHelp(QWidget* parent, Intents& intents, const QString& link);

} // namespace crosshatch
