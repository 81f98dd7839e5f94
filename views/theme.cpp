#include "views/theme.h"

#include <QFontDatabase>
#include <QGuiApplication>
#include <QPalette>

namespace crosshatch {

Hue hueOf(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Pass:
        return Hue::Green;
    case Outcome::Fail:
        return Hue::Red;
    case Outcome::Error:
        return Hue::Purple;
    case Outcome::XFail:
        return Hue::Blue;
    case Outcome::XPass:
    case Outcome::Flaky:
        return Hue::Amber;
    case Outcome::Skip:
    case Outcome::Absent:
        break;
    }
    return Hue::Grey;
}

QColor ink(Hue hue, const QPalette& palette)
{
    constexpr std::array<QRgb, 6> onLight{0x0b7a63, 0xc8371a, 0x9c2a86,
                                          0x646b75, 0x1b64b8, 0x946200};
    constexpr std::array<QRgb, 6> onDark{0x4cc9ab, 0xff8568, 0xe88ad6,
                                         0xa0a7b1, 0x74b3f7, 0xe8b64c};
    const bool isDark = palette.color(QPalette::Base).lightness() < 128;
    return (isDark ? onDark : onLight)[static_cast<std::size_t>(hue)];
}

QColor tint(Hue hue, const QPalette& palette)
{
    return mixed(palette.color(QPalette::Base), ink(hue, palette), 0.13F);
}

QColor mixed(const QColor& from, const QColor& to, float share)
{
    const auto mix = [share](float left, float right) { return left + (right - left) * share; };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

QFont codeFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QGuiApplication::font().pointSizeF());
    return font;
}

} // namespace crosshatch
