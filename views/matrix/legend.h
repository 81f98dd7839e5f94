#pragma once

#include <QWidget>

namespace crosshatch {

/// Each outcome's glyph with its name.
class Legend : public QWidget {
public:
    Legend();

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int widthOf(std::string_view name) const;
};

} // namespace crosshatch
