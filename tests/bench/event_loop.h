#pragma once

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTimer>

#include <algorithm>
#include <functional>
#include <iostream>
#include <stdexcept>

namespace crosshatch {

inline double secondsOf(const QElapsedTimer& clock)
{
    return static_cast<double>(clock.nsecsElapsed()) / 1e9;
}

struct Wait {
    double seconds = 0;
    /// The longest that the event loop could not have answered a user.
    double stall = 0;
};

/// Calls `start`, and runs the event loop until `isDone`. Throws if ten minutes pass first.
inline Wait timeUntil(const std::function<void()>& start, const std::function<bool()>& isDone)
{
    QTimer ticks;
    ticks.setTimerType(Qt::PreciseTimer);
    ticks.start(1);
    QElapsedTimer clock;
    clock.start();
    start();
    Wait wait;
    do {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        const double now = secondsOf(clock);
        wait = {now, std::max(wait.stall, now - wait.seconds)};
        if (now > 600)
            throw std::runtime_error("the work never ends");
    } while (!isDone());
    return wait;
}

template <typename Part>
Part& partOf(const QObject& window, const QString& name = {})
{
    auto* part = window.findChild<Part*>(name);
    if (!part)
        throw std::runtime_error("the window lacks a part: " + name.toStdString());
    return *part;
}

/// The body of a probe's main().
inline int printReport(const std::function<QJsonObject()>& measure)
{
    try {
        std::cout << QJsonDocument(measure()).toJson().constData();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

} // namespace crosshatch
