#pragma once

#include "models/domain/change.h"

#include <QColor>
#include <QFont>

class QPalette;

namespace crosshatch {

/// Hues that stay apart for colour-blind eyes, in a shade that suits the palette.
enum class Hue : std::uint8_t { Green, Red, Purple, Grey, Blue, Amber };

inline constexpr std::size_t hueCount = 6;

Hue hueOf(Outcome outcome);
Hue hueOf(Change change);
/// Whether its part of a bar is drawn paler.
bool isDrawnPale(Outcome outcome);
/// Strong enough for text and glyphs.
QColor ink(Hue hue, const QPalette& palette);
/// Pale enough to put ordinary text on.
QColor tint(Hue hue, const QPalette& palette);
/// For the outcome's part of a bar. Each differs from its neighbours in lightness too.
QColor fill(Outcome outcome, const QPalette& palette);
QColor mixed(const QColor& from, const QColor& to, float share);

QFont codeFont();
QFont bolder(QFont font);
QFont scaled(QFont font, qreal factor);

enum class Theme : std::uint8_t { System, Light, Dark };

/// Sets the palette of the whole program.
void applyTheme(Theme theme);

} // namespace crosshatch
