#pragma once

class QMenu;
class QWidget;

namespace crosshatch {

class Preferences;

/// The window's place and size, and those of the parts of each named splitter.
void restoreLayout(QWidget& window, const Preferences& preferences);
void saveLayout(const QWidget& window, Preferences& preferences);

/// Applies the theme that was chosen last, and offers the others in the menu.
void offerThemes(QMenu& menu, Preferences& preferences);

} // namespace crosshatch
