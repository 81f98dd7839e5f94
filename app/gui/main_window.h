#pragma once

#include "app/gui/inspection.h"
#include "app/gui/opening.h"
#include "views/theme.h"

#include <QMainWindow>

class QStackedWidget;

namespace crosshatch {

class MatrixPage;
class NoticeBar;
class RunBar;
class StartPage;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// `store` is where the user's results go; empty for the default one.
    explicit MainWindow(std::filesystem::path store);

    /// Two bundles are base and head. With none, the newest stored run is shown.
    void openBundles(const QStringList& bundles, SourceOptions sources);
    void openExample();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void connectParts();

    void open(const QString& activity, std::function<OpenRequest()> request, bool isExample);
    /// Opens what is shown again, after `change` has had its say.
    void reopen(const std::function<void(OpenRequest&)>& change);
    void addBundles(const QStringList& bundles);
    void showOpened(OpenedResults opened, bool isExample);
    void showNotOpened(Hue hue, const QString& reason);
    void showCurrentPage();
    void showWarnings(const std::vector<Diagnostic>& warnings);
    void inspectCurrentCell();
    void previewPatch(Effect effect);

    void askForResults(bool folder);
    void askForRepository();
    void askForSourceFolder();

    std::filesystem::path m_userStore;
    OpenedResults m_opened;
    /// Those that came with the latest bundles, even if these did not open.
    SourceOptions m_askedSources;
    bool m_showsExample = false;

    RunBar* m_runBar;
    NoticeBar* m_notice;
    NoticeBar* m_exampleNotice;
    QStackedWidget* m_pages;
    StartPage* m_startPage;
    MatrixPage* m_matrixPage;
    Opening m_opening;
    Job m_salvaging;
    Inspection m_inspection;
};

} // namespace crosshatch
