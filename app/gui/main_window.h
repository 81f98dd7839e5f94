#pragma once

#include "app/gui/desktop.h"
#include "app/gui/frame_viewer.h"
#include "app/gui/navigator.h"
#include "app/gui/open_commands.h"
#include "app/gui/source_check.h"
#include "app/gui/store_commands.h"
#include "app/gui/store_watcher.h"

#include <QMainWindow>

namespace crosshatch {

class NoticeBar;
class Reporter;
class SelectionCommands;
class Toast;
class TopBar;

/// Puts the pages, the menus and those who serve them together.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// `store` is where the user's results go; empty for the default one.
    explicit MainWindow(const std::filesystem::path& store);
    ~MainWindow() override;

    /// Two bundles are base and head. With none, what was shown last opens. A trial shows its
    /// verdict.
    void openBundles(const QStringList& bundles, SourceOptions sources);
    void openExample() { m_opener.openExample(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPages();
    void addMenus();
    void addHelpMenu();
    void connectMessages();
    void connectRuns();
    void showRuns();
    void showOpened(bool isNew);
    void introduceExample();
    void enableActions();

    Workbench m_bench;
    QAction* m_back;
    QAction* m_forward;
    QAction* m_cancel;
    TopBar* m_topBar;
    NoticeBar* m_notice;
    NoticeBar* m_exampleNotice;
    NoticeBar* m_sourcesNotice;
    QStackedWidget* m_pages;
    StatePanel* m_state;
    Toast* m_toast;
    Opener m_opener;
    OpenCommands m_openCommands;
    StoreCommands m_storeCommands;
    Desktop m_desktop;
    StoreWatcher m_watcher;
    SourceCheck m_sourceCheck;
    FrameViewer m_frameViewer;
    Navigator m_navigator;
    const Presenter* m_start = nullptr;
    const Presenter* m_matrix = nullptr;
    std::unique_ptr<SelectionCommands> m_selectionCommands;
    std::unique_ptr<Reporter> m_reporter;
    /// Those that are of use only with results in sight.
    QList<QAction*> m_resultActions;
    bool m_mayLoseChanges = false;
};

} // namespace crosshatch
