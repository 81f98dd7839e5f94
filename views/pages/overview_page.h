#pragma once

#include "views/pages/page.h"

class QCheckBox;
class QComboBox;

namespace crosshatch {

class Chart;
class ChartCard;
class ColumnPicker;
class HeatMap;
class Intents;
struct ChartData;

class OverviewPage : public Page {
    Q_OBJECT
public:
    struct Panel {
        Chart* chart = nullptr;
        ChartCard* card = nullptr;

        /// Says `ifEmpty` in the place of a chart with no series.
        void show(ChartData data, const QString& ifEmpty) const;
    };

    explicit OverviewPage(Intents& intents);

    Panel outcomes;
    Panel changes;
    Panel gap;
    Panel trend;
    Panel ages;
    HeatMap* heatMap;
    ChartCard* heatCard;

    QCheckBox* withPasses;
    ColumnPicker* reference;
    /// Its items are values of `outcome:`.
    QComboBox* trendOutcome;
    ColumnPicker* heatColumn;
};

} // namespace crosshatch
