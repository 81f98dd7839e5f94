#pragma once

#include "app/gui/state/workbench.h"

namespace crosshatch {

/// Sees to the intents that leave the window: links, the editor, the clipboard and saved files.
class Desktop : public QObject {
    Q_OBJECT
public:
    Desktop(Workbench& bench, QWidget& window);

    /// `then` follows once a command has been chosen.
    void askForEditor(const std::function<void()>& then = {});

private:
    void openLink(const QString& link);
    void openInEditor(const Location& location);

    Workbench& m_bench;
    QWidget& m_window;
    Job m_editing;
};

} // namespace crosshatch
