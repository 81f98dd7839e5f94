#pragma once

class QMenuBar;
class QWidget;

namespace crosshatch {

/// Lists all that the menus and the page in front offer, and does the one that the user names.
void openCommandPalette(QMenuBar& menus, QWidget& page);

} // namespace crosshatch
