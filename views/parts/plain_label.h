#pragma once

#include "views/theme.h"

#include <QLabel>

namespace crosshatch {

/// A label for users' text: never markup, selectable, wrapped anywhere, and hidden while empty.
class PlainLabel : public QLabel {
    Q_OBJECT
public:
    explicit PlainLabel(const char* name);

    void setPlainText(const QString& text);
    void setHue(Hue hue);
    void setBold() { setFont(bolder(font())); }

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void wrap();

    QString m_text;
    std::optional<Hue> m_hue;
};

} // namespace crosshatch
