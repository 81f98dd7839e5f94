#include "views/charts/chart.h"

#include "models/items/qt_text.h"
#include "views/parts/layouts.h"

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
#include <QHorizontalStackedBarSeries>
#include <QLegendMarker>
#include <QLineSeries>
#include <QToolTip>
#include <QValueAxis>

#include <cmath>

namespace crosshatch {
namespace {

constexpr qreal barThickness = 0.66;

/// Qt Charts takes its labels for HTML, and a category axis drops one that it has already.
QStringList axisLabels(const QStringList& names)
{
    QStringList labels;
    for (const QString& name : names) {
        constexpr qsizetype longest = 26;
        auto label =
            (name.size() > longest ? name.left(longest / 2) + "…" + name.right(longest / 2) : name)
                .toHtmlEscaped();
        while (labels.contains(label))
            label += QChar(0x200B);
        labels << label;
    }
    return labels;
}

qreal valueOf(const ChartData::Series& series, std::size_t category)
{
    return static_cast<qreal>(series.values[category].value_or(0));
}

QColor colourOf(const ChartData::Series& series, const QPalette& palette)
{
    return mixed(palette.color(QPalette::Base), ink(series.hue, palette),
                 series.isQuiet ? 0.5F : 1);
}

/// From zero, with ticks at round, whole numbers.
QValueAxis* countAxis(qreal most)
{
    const qreal magnitude = std::pow(10, std::floor(std::log10(std::max(most / 4, 1.0))));
    qreal step = magnitude;
    for (const qreal factor : {2, 5, 10})
        step = most / step > 5 ? magnitude * factor : step;
    auto* axis = new QValueAxis;
    const qreal steps = std::max(std::ceil(most / step), 1.0);
    axis->setRange(0, steps * step);
    axis->setTickCount(static_cast<int>(steps) + 1);
    axis->setLabelFormat("%d");
    return axis;
}

} // namespace

Chart::Chart(const QString& title, Kind kind)
    : m_kind(kind), m_chart(new QChart), m_view(new QChartView(m_chart))
{
    setAccessibleName(title);
    m_chart->setBackgroundRoundness(0);
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    // An attached legend has one line, and cuts its names short to keep to it.
    m_chart->legend()->detachFromChart();
    m_chart->legend()->setAlignment(Qt::AlignTop);
    m_chart->legend()->layout()->setContentsMargins(0, 0, 0, 0);
    m_view->setRenderHint(QPainter::Antialiasing);
    m_view->setFocusPolicy(Qt::NoFocus);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_view->viewport()->setMouseTracking(true);
    m_view->viewport()->installEventFilter(this);
    setLayout(columnOf({m_view}));
}

void Chart::show(ChartData numbers)
{
    m_data = std::move(numbers);
    const auto bars = m_kind == Kind::Bars ? static_cast<int>(m_data.categories.size()) : 0;
    setMinimumHeight((std::max(bars, 5) + 4) * (fontMetrics().height() + 2));
    draw();
}

QPoint Chart::placeOf(std::size_t series, std::size_t category) const
{
    return areaOf({series, category}).center().toPoint();
}

void Chart::paintPicture(QPainter& painter)
{
    m_view->render(&painter, QRectF({}, pictureSize()));
}

void Chart::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        draw();
}

/// Not the series' own signals: a bar of one cell among thousands is too thin to point at.
bool Chart::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        placeLegend();
    if (event->type() != QEvent::MouseMove && event->type() != QEvent::MouseButtonRelease)
        return false;
    const auto* mouse = static_cast<QMouseEvent*>(event);
    const auto spot = spotAt(mouse->position());
    setCursor(spot ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (!spot) {
        QToolTip::hideText();
    } else if (event->type() == QEvent::MouseMove) {
        const ChartData::Series& series = m_data.series[spot->series];
        const auto text =
            tr("%1, %2: %3")
                .arg(m_data.categories[static_cast<qsizetype>(spot->category)], series.name,
                     countedForUser(*series.values[spot->category], "cell"));
        QToolTip::showText(mouse->globalPosition().toPoint(), plainToolTip(text), this);
    } else if (mouse->button() == Qt::LeftButton) {
        std::function(m_data.open)(spot->series, spot->category);
    }
    return false;
}

void Chart::draw()
{
    m_chart->removeAllSeries();
    for (QAbstractAxis* axis : m_chart->axes()) {
        m_chart->removeAxis(axis);
        delete axis;
    }
    m_chart->setBackgroundBrush(palette().base());
    if (m_data.series.empty())
        return;
    m_kind == Kind::Bars ? addBars() : addLines();
    for (QAbstractAxis* axis : m_chart->axes()) {
        axis->setLabelsColor(palette().color(QPalette::Text));
        axis->setLabelsFont(scaled(font(), 0.9));
        axis->setTruncateLabels(m_kind == Kind::Lines && axis->orientation() == Qt::Horizontal);
        axis->setLineVisible(false);
        axis->setGridLineVisible(axis->type() == QAbstractAxis::AxisTypeValue);
        axis->setGridLineColor(
            mixed(palette().color(QPalette::Base), palette().color(QPalette::Mid), 0.6F));
        for (QAbstractSeries* series : m_chart->series())
            series->attachAxis(axis);
    }
    m_chart->legend()->setLabelColor(palette().color(QPalette::Text));
    m_chart->legend()->setFont(scaled(font(), 0.9));
    placeLegend();
}

void Chart::placeLegend()
{
    const QFontMetrics metrics(m_chart->legend()->font());
    const int room = m_view->viewport()->width() - 20;
    int lines = 1;
    int used = 0;
    for (const ChartData::Series& series : m_data.series) {
        const int entry = metrics.horizontalAdvance(series.name) + 2 * metrics.height();
        lines += used > 0 && used + entry > room ? 1 : 0;
        used = used + entry > room ? entry : used + entry;
    }
    const int height = lines * (metrics.height() + 9);
    m_chart->setMargins({4, 0, 10, height});
    m_chart->legend()->setGeometry(QRectF(10, m_view->viewport()->height() - height, room, height));
}

void Chart::addBars()
{
    const auto count = static_cast<std::size_t>(m_data.categories.size());
    auto* bars = new QHorizontalStackedBarSeries;
    bars->setBarWidth(barThickness);
    std::vector<qreal> totals(count);
    for (const ChartData::Series& series : m_data.series) {
        auto* set = new QBarSet(series.name.toHtmlEscaped());
        // The axis runs upwards, and the first category belongs at the top.
        for (std::size_t category = count; category-- > 0;) {
            set->append(valueOf(series, category));
            totals[category] += valueOf(series, category);
        }
        set->setColor(colourOf(series, palette()));
        set->setBorderColor(Qt::transparent);
        bars->append(set);
    }
    m_chart->addSeries(bars);
    auto labels = axisLabels(m_data.categories);
    std::ranges::reverse(labels);
    auto* names = new QBarCategoryAxis;
    names->append(labels);
    m_chart->addAxis(names, Qt::AlignLeft);
    m_chart->addAxis(countAxis(std::ranges::max(totals)), Qt::AlignBottom);
}

void Chart::addLines()
{
    constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    qreal most = 0;
    for (std::size_t number = 0; number < m_data.series.size(); ++number) {
        const ChartData::Series& series = m_data.series[number];
        QLineSeries* line = nullptr;
        bool isNamed = false;
        for (std::size_t category = 0; category < series.values.size(); ++category) {
            if (!series.values[category]) {
                line = nullptr;
                continue;
            }
            if (!line) {
                line = new QLineSeries;
                line->setName(series.name.toHtmlEscaped());
                m_chart->addSeries(line);
                line->setPen(QPen(colourOf(series, palette()), 2,
                                  dashes[number / hueCount % dashes.size()]));
                line->setPointsVisible(true);
                line->setMarkerSize(3);
                m_chart->legend()->markers(line).front()->setVisible(!std::exchange(isNamed, true));
            }
            line->append(static_cast<qreal>(category), valueOf(series, category));
            most = std::max(most, valueOf(series, category));
        }
    }
    auto* names = new QBarCategoryAxis;
    names->append(axisLabels(m_data.categories));
    m_chart->addAxis(names, Qt::AlignBottom);
    m_chart->addAxis(countAxis(most * 1.05), Qt::AlignLeft);
}

QRectF Chart::areaOf(Spot spot) const
{
    const auto pixelOf = [this](qreal x, qreal y) { return m_chart->mapToPosition({x, y}); };
    const qreal value = valueOf(m_data.series[spot.series], spot.category);
    if (m_kind == Kind::Lines)
        return {pixelOf(static_cast<qreal>(spot.category), value), QSizeF(0, 0)};
    qreal start = 0;
    for (std::size_t series = 0; series < spot.series; ++series)
        start += valueOf(m_data.series[series], spot.category);
    const auto middle =
        static_cast<qreal>(m_data.categories.size() - 1) - static_cast<qreal>(spot.category);
    return {pixelOf(start, middle + barThickness / 2),
            pixelOf(start + value, middle - barThickness / 2)};
}

std::optional<Chart::Spot> Chart::spotAt(const QPointF& point) const
{
    // Of those within reach, the one with the nearest middle: that favours thin bars.
    const qreal reach = m_kind == Kind::Lines ? 9 : 3;
    std::optional<Spot> nearest;
    const auto distanceTo = [&](Spot spot) {
        return (areaOf(spot).center() - point).manhattanLength();
    };
    for (Spot spot; spot.series < m_data.series.size(); ++spot.series) {
        const auto& values = m_data.series[spot.series].values;
        for (spot.category = 0; spot.category < values.size(); ++spot.category) {
            const bool isDrawn =
                values[spot.category] && (m_kind == Kind::Lines || *values[spot.category] > 0);
            if (isDrawn && areaOf(spot).adjusted(-reach, -reach, reach, reach).contains(point)
                && (!nearest || distanceTo(spot) < distanceTo(*nearest)))
                nearest = spot;
        }
    }
    return nearest;
}

} // namespace crosshatch
