#pragma once

#include "models/domain/outcome.h"

#include <QColor>
#include <QFont>

class QPalette;

namespace crosshatch {

/// Hues that stay apart for colour-blind eyes, in a shade that suits the palette.
enum class Hue : std::uint8_t { Green, Red, Purple, Grey, Blue, Amber };

Hue hueOf(Outcome outcome);
/// Strong enough for text and glyphs.
QColor ink(Hue hue, const QPalette& palette);
/// Pale enough to put ordinary text on.
QColor tint(Hue hue, const QPalette& palette);
QColor mixed(const QColor& from, const QColor& to, float share);

QFont codeFont();

} // namespace crosshatch
