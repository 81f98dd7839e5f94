#include "views/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace crosshatch {
namespace {

struct Shades {
    QRgb window, base, stripe, button, text, faint, line, highlight;
};

QPalette paletteOf(const Shades& shades)
{
    QPalette palette{QColor(shades.button), QColor(shades.window)};
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, shades.text);
        palette.setColor(QPalette::Disabled, role, shades.faint);
    }
    palette.setColor(QPalette::Base, shades.base);
    palette.setColor(QPalette::ToolTipBase, shades.base);
    palette.setColor(QPalette::AlternateBase, shades.stripe);
    palette.setColor(QPalette::PlaceholderText, shades.faint);
    palette.setColor(QPalette::Mid, shades.line);
    palette.setColor(QPalette::Highlight, shades.highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, ink(Hue::Blue, palette));
    return palette;
}

/// Fusion outlines a check box in a shade darker than the window, which a dark theme hides.
class OutlinedFusion final : public QProxyStyle {
public:
    OutlinedFusion() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox)
            return;
        painter->save();
        painter->setPen(option->palette.color(QPalette::PlaceholderText));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

} // namespace

void applyTheme(Theme theme)
{
    constexpr Shades light{0xf3f4f6, 0xffffff, 0xf7f8fa, 0xf6f7f9,
                           0x1b1f24, 0x858c96, 0xd0d4da, 0x2a6fc9};
    constexpr Shades dark{0x262a30, 0x1b1e23, 0x202429, 0x343941,
                          0xe3e6ea, 0x7d858f, 0x444a53, 0x3574c9};
    // The desktop's palette is only there until we set one.
    static const bool desktopIsDark =
        QApplication::palette().color(QPalette::Base).lightness() < 128;
    [[maybe_unused]] static const QStyle* style = [] {
        QApplication::setStyle(new OutlinedFusion);
        return QApplication::style();
    }();
    const bool isDark = theme == Theme::System ? desktopIsDark : theme == Theme::Dark;
    QApplication::setPalette(paletteOf(isDark ? dark : light));
    QToolTip::setPalette(QApplication::palette());
}

Hue hueOf(Change change)
{
    switch (change) {
    case Change::Regression:
    case Change::NewFailure:
        return Hue::Red;
    case Change::NoBaseline:
    case Change::StillFailing:
        return Hue::Purple;
    case Change::Fixed:
    case Change::Unmuted:
        return Hue::Green;
    case Change::Added:
        return Hue::Blue;
    case Change::StaleXFail:
    case Change::Flaky:
    case Change::Muted:
        return Hue::Amber;
    case Change::None:
    case Change::Vanished:
    case Change::NotReported:
        break;
    }
    return Hue::Grey;
}

QFont bolder(QFont font)
{
    font.setBold(true);
    return font;
}

QFont scaled(QFont font, qreal factor)
{
    font.setPointSizeF(font.pointSizeF() * factor);
    return font;
}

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

bool isDrawnPale(Outcome outcome)
{
    return outcome == Outcome::Pass || outcome == Outcome::Skip || outcome == Outcome::Flaky;
}

QColor ink(Hue hue, const QPalette& palette)
{
    constexpr std::array<QRgb, hueCount> onLight{0x0b7a63, 0xc8371a, 0x9c2a86,
                                                 0x646b75, 0x1b64b8, 0x946200};
    constexpr std::array<QRgb, hueCount> onDark{0x4cc9ab, 0xff8568, 0xe88ad6,
                                                0xa0a7b1, 0x74b3f7, 0xe8b64c};
    const bool isDark = palette.color(QPalette::Base).lightness() < 128;
    return (isDark ? onDark : onLight)[static_cast<std::size_t>(hue)];
}

QColor tint(Hue hue, const QPalette& palette)
{
    return mixed(palette.color(QPalette::Base), ink(hue, palette), 0.13F);
}

QColor fill(Outcome outcome, const QPalette& palette)
{
    return mixed(palette.color(QPalette::Base), ink(hueOf(outcome), palette),
                 isDrawnPale(outcome) ? 0.5F : 1);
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
