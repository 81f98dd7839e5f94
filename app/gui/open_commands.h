#pragma once

#include "app/gui/state/opener.h"

class QMimeData;

namespace crosshatch {

/// The ways in which a user names results and sources to open.
class OpenCommands : public QObject {
    Q_OBJECT
public:
    OpenCommands(Workbench& bench, Opener& opener, QWidget& window);

    /// Two things may be one run or two, so then it asks.
    void openPaths(const QStringList& paths);

    QAction* openFiles;
    QAction* openFolder;
    QAction* pull;
    QAction* example;
    QAction* leaveExample;
    QAction* baseFiles;
    QAction* baseFolder;
    QAction* sources;
    QAction* reload;

private:
    void chooseSources();
    void enable();

    Workbench& m_bench;
    Opener& m_opener;
    QWidget& m_window;
};

/// The files and folders that are being dragged.
QStringList localPaths(const QMimeData& data);

} // namespace crosshatch
