#pragma once

#include "views/theme.h"

#include <QAbstractButton>

#include <optional>

namespace crosshatch {

/// A small rounded switch. Its text is never markup and has no shortcut.
class Chip : public QAbstractButton {
    Q_OBJECT
public:
    Chip(const QString& title, Hue hue);

    void setTitle(const QString& title);
    void setGlyph(Outcome outcome) { m_glyph = outcome; }

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_title;
    Hue m_hue;
    std::optional<Outcome> m_glyph;
};

} // namespace crosshatch
