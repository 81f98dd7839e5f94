#pragma once

#include "views/theme.h"

#include <QStringList>

#include <functional>

namespace crosshatch {

/// Numbers by series and category, for stacked bars or for lines.
struct ChartData {
    struct Series {
        QString name;
        Hue hue = Hue::Grey;
        /// Paler, for what needs no attention.
        bool isQuiet = false;
        /// One for each category. Nothing leaves a hole in a line.
        std::vector<std::optional<std::size_t>> values;
    };

    QStringList categories;
    std::vector<Series> series;
    /// Shows the cells behind one number.
    std::function<void(std::size_t series, std::size_t category)> open;
};

} // namespace crosshatch
