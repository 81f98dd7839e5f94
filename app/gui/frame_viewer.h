#pragma once

#include "app/gui/state/workbench.h"

#include <QObject>

namespace crosshatch {

/// Shows the source of a traceback's frame.
class FrameViewer : public QObject {
    Q_OBJECT

public:
    FrameViewer(Workbench& bench, QWidget& window);

private:
    void show(const TracebackFrame& frame);

    Workbench& m_bench;
    QWidget& m_window;
    Job m_finding;
};

} // namespace crosshatch
