#pragma once

#include "models/triage/gap/op_grid.h"
#include "views/charts/picture.h"

#include <QAbstractScrollArea>

namespace crosshatch {

/// Operators by dtype. A tile has its worst outcome's glyph, and is darker the more tests share it.
class HeatMap : public QAbstractScrollArea, public Picture {
    Q_OBJECT
public:
    HeatMap();

    void show(OpGrid grid);
    const OpGrid& shown() const { return m_grid; }
    /// In the viewport.
    QRect tileRect(int op, int dtype) const;

    QSize pictureSize() const override;
    void paintPicture(QPainter& painter) override;

Q_SIGNALS:
    void tileChosen(const std::string& op, const std::string& dtype);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void measure();
    void paintRows(QPainter& painter, int first, int end) const;
    void paintTitles(QPainter& painter) const;
    const Tally& tileAt(QPoint tile) const;
    /// x is the dtype, and y the operator.
    std::optional<QPoint> tileUnder(const QPoint& point) const;
    void choose(QPoint tile);

    OpGrid m_grid;
    QSize m_tile;
    /// Of the first tile, in a picture.
    QPoint m_origin;
    QPoint m_current;
};

} // namespace crosshatch
