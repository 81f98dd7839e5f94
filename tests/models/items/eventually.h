#pragma once

#include <QTest>

#include <functional>

namespace crosshatch {

/// Runs the event loop until the condition holds. The limit only keeps a failure from hanging.
inline bool eventually(const std::function<bool()>& condition)
{
    return QTest::qWaitFor(condition, 30'000);
}

} // namespace crosshatch
