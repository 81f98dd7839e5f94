#pragma once

#include "models/triage/matrix.h"

#include <QString>

#include <cstddef>

namespace crosshatch {

/// What each backend came to, the worst first: "cpu has 8 regressions and 2 muted. xpu has no
/// baseline and 19 red." It never reads as all clear for a column that is missing or not compared.
QString summaryOfBackends(const Matrix& matrix);

/// The cells that a user comes for: what changed, or in a single run what is red.
struct FirstScreen {
    QString title;
    QString query;
    std::size_t cellCount = 0;
};

FirstScreen firstScreenOf(const Matrix& matrix);

} // namespace crosshatch
