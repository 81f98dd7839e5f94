#pragma once

#include "views/charts/chart_data.h"
#include "views/charts/picture.h"

#include <QWidget>

class QChart;
class QChartView;

namespace crosshatch {

/// Stacked bars or lines. No other file uses Qt Charts, which later versions of Qt deprecate.
class Chart : public QWidget, public Picture {
    Q_OBJECT
public:
    enum class Kind : std::uint8_t { Bars, Lines };

    Chart(const QString& title, Kind kind);

    void show(ChartData numbers);
    const ChartData& shown() const { return m_data; }
    /// Where a number is drawn: the middle of its bar, or its point.
    QPoint placeOf(std::size_t series, std::size_t category) const;

    QSize pictureSize() const override { return size(); }
    void paintPicture(QPainter& painter) override;

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Spot {
        std::size_t series = 0;
        std::size_t category = 0;
    };

    void draw();
    void placeLegend();
    void addBars();
    void addLines();
    QRectF areaOf(Spot spot) const;
    std::optional<Spot> spotAt(const QPointF& point) const;

    Kind m_kind;
    ChartData m_data;
    QChart* m_chart;
    QChartView* m_view;
};

} // namespace crosshatch
