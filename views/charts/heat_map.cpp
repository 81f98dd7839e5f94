#include "views/charts/heat_map.h"

#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "views/glyphs.h"
#include "views/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace crosshatch {
namespace {

QString dtypeTitle(const std::string& dtype)
{
    return dtype.empty() ? HeatMap::tr("no dtype") : toQt(dtype);
}

void paintTile(QPainter& painter, const QRectF& rect, const Tally& tally, const QPalette& palette)
{
    if (tally.kept == 0)
        return;
    const Outcome worst = tally.worst();
    const auto count = worstResultsIn(tally);
    const float share = static_cast<float>(count) / static_cast<float>(tally.kept);
    const float strength = isRed(worst)               ? 0.3F + 0.7F * share
                           : worst == Outcome::Absent ? 0
                                                      : 0.1F + 0.2F * share;
    const QColor base = palette.color(QPalette::Base);
    const QColor own = ink(hueOf(worst), palette);
    painter.fillRect(rect.adjusted(1, 1, -1, -1), mixed(base, own, strength));
    const qreal side = rect.height() * 0.45;
    paintGlyph(painter, worst, QRectF(rect.center() - QPointF(side, side) / 2, QSizeF(side, side)),
               strength > 0.6F ? base : own);
}

} // namespace

HeatMap::HeatMap()
{
    setAccessibleName(tr("Operators by dtype"));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setMouseTracking(true);
}

void HeatMap::show(OpGrid grid)
{
    m_grid = std::move(grid);
    m_current = {};
    verticalScrollBar()->setValue(0);
    measure();
    viewport()->update();
}

QRect HeatMap::tileRect(int op, int dtype) const
{
    return {
        m_origin
            + QPoint(dtype * m_tile.width(), op * m_tile.height() - verticalScrollBar()->value()),
        m_tile};
}

QSize HeatMap::pictureSize() const
{
    return {viewport()->width(),
            m_origin.y() + static_cast<int>(m_grid.ops.size()) * m_tile.height() + 4};
}

void HeatMap::paintPicture(QPainter& painter)
{
    painter.setFont(font());
    paintTitles(painter);
    painter.translate(0, verticalScrollBar()->value());
    paintRows(painter, 0, static_cast<int>(m_grid.ops.size()));
}

void HeatMap::paintEvent(QPaintEvent* /*event*/)
{
    if (m_grid.ops.empty())
        return;
    QPainter painter(viewport());
    paintTitles(painter);
    painter.setClipRect(viewport()->rect().adjusted(0, m_origin.y(), 0, 0));
    const int first = verticalScrollBar()->value() / m_tile.height();
    paintRows(
        painter, first,
        std::min(first + height() / m_tile.height() + 2, static_cast<int>(m_grid.ops.size())));
    if (hasFocus()) {
        painter.setPen(QPen(palette().highlight(), 2));
        painter.drawRect(tileRect(m_current.y(), m_current.x()).adjusted(1, 1, -1, -1));
    }
}

void HeatMap::resizeEvent(QResizeEvent* /*event*/)
{
    measure();
}

void HeatMap::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const QPoint step((key == Qt::Key_Right) - (key == Qt::Key_Left),
                      (key == Qt::Key_Down) - (key == Qt::Key_Up));
    if (m_grid.ops.empty() || (step.isNull() && key != Qt::Key_Return))
        return QAbstractScrollArea::keyPressEvent(event);
    if (step.isNull())
        return choose(m_current);
    if (QRect(0, 0, static_cast<int>(m_grid.dtypes.size()), static_cast<int>(m_grid.ops.size()))
            .contains(m_current + step))
        m_current += step;
    const QRect tile = tileRect(m_current.y(), m_current.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value()
                                  + std::min(tile.top() - m_origin.y(), 0)
                                  + std::max(tile.bottom() - viewport()->height(), 0));
    viewport()->update();
}

bool HeatMap::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::MouseMove && event->type() != QEvent::MouseButtonRelease)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* mouse = static_cast<QMouseEvent*>(event);
    const auto tile = tileUnder(mouse->pos());
    viewport()->setCursor(tile ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (!tile) {
        QToolTip::hideText();
    } else if (event->type() == QEvent::MouseMove) {
        const auto absent = tileAt(*tile)[Outcome::Absent];
        const auto text = toQt(m_grid.ops[static_cast<std::size_t>(tile->y())]) + ", "
                          + dtypeTitle(m_grid.dtypes[static_cast<std::size_t>(tile->x())]) + '\n'
                          + countsSummary(countsOf(tileAt(*tile)))
                          + (absent > 0 ? tr(", %1 absent").arg(absent) : QString());
        QToolTip::showText(mouse->globalPosition().toPoint(), plainToolTip(text), this);
    } else if (mouse->button() == Qt::LeftButton) {
        choose(*tile);
    }
    return true;
}

void HeatMap::measure()
{
    const int line = fontMetrics().height();
    m_origin = {0, 0};
    for (const std::string& op : m_grid.ops)
        m_origin.setX(std::max(m_origin.x(), fontMetrics().horizontalAdvance(toQt(op)) + 14));
    for (const std::string& dtype : m_grid.dtypes)
        m_origin.setY(
            std::max(m_origin.y(), fontMetrics().horizontalAdvance(dtypeTitle(dtype)) + 8));
    const int dtypes = std::max(static_cast<int>(m_grid.dtypes.size()), 1);
    const int room = std::max(viewport()->width() - 4, 0);
    m_origin.setX(
        std::min(m_origin.x(), std::clamp(room - dtypes * (line + 2), room / 4, room * 3 / 5)));
    m_tile = {std::clamp((room - m_origin.x()) / dtypes, 4, 3 * line), line + 5};
    verticalScrollBar()->setRange(0, pictureSize().height() - viewport()->height());
    verticalScrollBar()->setPageStep(viewport()->height() - m_origin.y());
    verticalScrollBar()->setSingleStep(m_tile.height());
}

void HeatMap::paintRows(QPainter& painter, int first, int end) const
{
    for (int op = first; op < end; ++op) {
        const QRect label(6, tileRect(op, 0).top(), m_origin.x() - 12, m_tile.height());
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(label, Qt::AlignRight | Qt::AlignVCenter,
                         fontMetrics().elidedText(toQt(m_grid.ops[static_cast<std::size_t>(op)]),
                                                  Qt::ElideLeft, label.width()));
        for (int dtype = 0; dtype < std::ssize(m_grid.dtypes); ++dtype)
            paintTile(painter, tileRect(op, dtype), tileAt({dtype, op}), palette());
    }
}

void HeatMap::paintTitles(QPainter& painter) const
{
    painter.save();
    painter.setPen(palette().color(QPalette::Text));
    painter.translate(m_origin - QPoint(0, 4));
    painter.rotate(-90);
    for (int dtype = 0; dtype < std::ssize(m_grid.dtypes); ++dtype) {
        painter.drawText(QRect(0, dtype * m_tile.width(), m_origin.y(), m_tile.width()),
                         Qt::AlignVCenter,
                         dtypeTitle(m_grid.dtypes[static_cast<std::size_t>(dtype)]));
    }
    painter.restore();
}

const Tally& HeatMap::tileAt(QPoint tile) const
{
    return m_grid.at(static_cast<std::size_t>(tile.y()), static_cast<std::size_t>(tile.x()));
}

std::optional<QPoint> HeatMap::tileUnder(const QPoint& point) const
{
    if (m_grid.ops.empty() || point.x() < m_origin.x() || point.y() < m_origin.y())
        return std::nullopt;
    const QPoint offset = point - tileRect(0, 0).topLeft();
    const QPoint tile(offset.x() / m_tile.width(), offset.y() / m_tile.height());
    if (tile.x() >= std::ssize(m_grid.dtypes) || tile.y() >= std::ssize(m_grid.ops)
        || tileAt(tile).kept == 0)
        return std::nullopt;
    return tile;
}

void HeatMap::choose(QPoint tile)
{
    m_current = tile;
    Q_EMIT tileChosen(m_grid.ops[static_cast<std::size_t>(tile.y())],
                      m_grid.dtypes[static_cast<std::size_t>(tile.x())]);
}

} // namespace crosshatch
