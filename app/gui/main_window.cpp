#include "app/gui/main_window.h"

#include "app/gui/built_in_example.h"
#include "app/gui/patch_export.h"
#include "app/gui/qt_paths.h"
#include "models/items/qt_text.h"
#include "views/inspector.h"
#include "views/matrix_page.h"
#include "views/matrix_view.h"
#include "views/notice_bar.h"
#include "views/patch_dialog.h"
#include "views/run_bar.h"
#include "views/start_page.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace crosshatch {
namespace {

QStringList localFiles(const QMimeData& data)
{
    QStringList files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            files << url.toLocalFile();
    }
    return files;
}

void askForPath(QWidget* parent, const QString& title, bool folder,
                const std::function<void(const QString&)>& chosen)
{
    auto* chooser = new QFileDialog(parent, title);
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFile);
    QObject::connect(chooser, &QFileDialog::fileSelected, parent, chosen);
    chooser->open();
}

QString titleOf(const OpenRequest& shown, bool isExample)
{
    if (isExample || shown.head.empty())
        return isExample ? "Example — Crosshatch" : "Crosshatch";
    return (shown.base.empty() ? "" : toQt(shown.base) + " → ") + toQt(shown.head)
           + " — Crosshatch";
}

} // namespace

MainWindow::MainWindow(std::filesystem::path store)
    : m_userStore(std::move(store)),
      m_opened{{m_userStore}},
      m_runBar(new RunBar),
      m_notice(new NoticeBar("notice")),
      m_exampleNotice(new NoticeBar("exampleNotice")),
      m_pages(new QStackedWidget),
      m_startPage(new StartPage),
      m_matrixPage(new MatrixPage),
      m_inspection(m_matrixPage->inspector())
{
    m_pages->addWidget(m_startPage);
    m_pages->addWidget(m_matrixPage);
    auto* layout = new QVBoxLayout;
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_exampleNotice);
    layout->addWidget(m_notice);
    layout->addWidget(m_pages, 1);
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(layout);
    addToolBar(m_runBar);
    setAcceptDrops(true);
    resize(QSize(1500, 900).boundedTo(screen()->availableSize() - QSize(20, 50)));
    addMenus();
    connectParts();
    showCurrentPage();
}

void MainWindow::openBundles(const QStringList& bundles, SourceOptions sources)
{
    OpenRequest request{m_userStore};
    request.sources = m_askedSources = std::move(sources);
    for (const QString& bundle : bundles)
        request.imports.push_back({{toPath(bundle)}});
    open(
        bundles.isEmpty() ? tr("Loading…") : tr("Importing…"), [request] { return request; },
        false);
}

void MainWindow::openExample()
{
    open(tr("Importing the example…"), exampleRequest, true);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // A drop has no order, so two things are not taken for base and head.
    if (const auto files = localFiles(*event->mimeData()); files.size() == 1)
        addBundles(files);
    else
        m_notice->showNotice(
            Hue::Amber, tr("Drop one report or folder at a time, and then choose the base above."));
}

void MainWindow::addMenus()
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&Open Folder of Results…"), QKeySequence::Open, this,
                    [this] { askForResults(true); });
    file->addAction(tr("Open Single Re&port…"), this, [this] { askForResults(false); });
    file->addAction(tr("Open &Example"), this, &MainWindow::openExample);
    file->addSeparator();
    file->addAction(tr("Choose &Repository…"), this, &MainWindow::askForRepository);
    file->addAction(tr("Add &Source Folder…"), this, &MainWindow::askForSourceFolder);
    file->addAction(tr("Re&load"), Qt::Key_F5, this, [this] { reopen([](OpenRequest&) {}); });
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &MainWindow::close);
    menuBar()->addMenu(tr("&Tests"))->addActions(m_matrixPage->actions());
}

void MainWindow::connectParts()
{
    connect(&m_opening, &Opening::progressed, m_startPage, &StartPage::showProgress);
    connect(&m_opening, &Opening::failed, this,
            [this](const QString& message) { showNotOpened(Hue::Red, message); });
    connect(&m_opening, &Opening::cancelled, this,
            [this] { showNotOpened(Hue::Grey, tr("Cancelled. Nothing was stored.")); });
    connect(m_startPage, &StartPage::cancelWanted, &m_opening, &Opening::cancel);
    connect(m_startPage, &StartPage::resultsWanted, this, [this] { askForResults(true); });
    connect(m_startPage, &StartPage::exampleWanted, this, &MainWindow::openExample);
    connect(m_runBar, &RunBar::repositoryWanted, this, &MainWindow::askForRepository);
    connect(m_runBar, &RunBar::runsChosen, this, [this](const QString& base, const QString& head) {
        reopen([&](OpenRequest& request) {
            request.base = base.toStdString();
            request.head = head.toStdString();
        });
    });
    connect(&m_matrixPage->view(), &MatrixView::currentCellChanged, &m_inspection,
            [this] { inspectCurrentCell(); });
    connect(&m_matrixPage->inspector(), &Inspector::repositoryWanted, this,
            &MainWindow::askForRepository);
    connect(m_matrixPage, &MatrixPage::patchWanted, this, &MainWindow::previewPatch);
    connect(&m_inspection, &Inspection::warned, this, &MainWindow::showWarnings);
}

void MainWindow::open(const QString& activity, std::function<OpenRequest()> request, bool isExample)
{
    m_salvaging.abandon();
    m_notice->hide();
    m_startPage->showWork(activity);
    m_pages->setCurrentWidget(m_startPage);
    m_matrixPage->setActive(false);
    m_opening.start(std::move(request), [this, isExample](OpenedResults opened) {
        showOpened(std::move(opened), isExample);
    });
}

void MainWindow::reopen(const std::function<void(OpenRequest&)>& change)
{
    OpenRequest request = m_opened.request;
    change(request);
    open(
        tr("Loading…"), [request] { return request; }, m_showsExample);
}

void MainWindow::addBundles(const QStringList& bundles)
{
    openBundles(bundles, m_showsExample ? SourceOptions() : m_opened.request.sources);
}

void MainWindow::showOpened(OpenedResults opened, bool isExample)
{
    m_opened = std::move(opened);
    if (isExample && !m_showsExample)
        m_exampleNotice->showNotice(Hue::Blue,
                                    tr("This is an example: its tests, results and history are "
                                       "made up. Click a backend, or any skipped cell."));
    else if (!isExample)
        m_exampleNotice->hide();
    m_showsExample = isExample;
    showWarnings(m_opened.warnings);
    showCurrentPage();
    m_matrixPage->showMatrix(m_opened.matrix);
}

void MainWindow::showNotOpened(Hue hue, const QString& reason)
{
    m_notice->showNotice(hue, reason);
    showCurrentPage();
    if (m_opened.matrix || m_opened.sources)
        return;
    m_salvaging.start([store = m_userStore, sources = m_askedSources](
                          const std::stop_token&) { return salvage(store, sources); },
                      [this](OpenedResults opened) {
                          m_opened = std::move(opened);
                          showCurrentPage();
                      });
}

void MainWindow::showCurrentPage()
{
    const OpenRequest& shown = m_opened.request;
    setWindowTitle(titleOf(shown, m_showsExample));
    m_runBar->showRuns(m_opened.runs, shown.base, shown.head);
    m_runBar->showRepository(m_opened.sources ? toQt(shown.sources.repository.string()) : QString(),
                             m_opened.sources ? toQt(m_opened.sources->revisionLabel())
                                              : QString());
    m_startPage->showInvitation();
    m_pages->setCurrentWidget(m_opened.matrix ? static_cast<QWidget*>(m_matrixPage) : m_startPage);
    m_matrixPage->setActive(m_opened.matrix != nullptr);
}

void MainWindow::showWarnings(const std::vector<Diagnostic>& warnings)
{
    m_notice->showWarnings(toQt(warnings));
}

void MainWindow::inspectCurrentCell()
{
    const bool isCurrent = m_matrixPage->model().matrix() == m_opened.matrix;
    m_inspection.inspect(m_opened, isCurrent ? m_matrixPage->view().currentCell() : std::nullopt);
}

void MainWindow::previewPatch(Effect effect)
{
    if (m_matrixPage->model().matrix() != m_opened.matrix)
        return;
    if (!m_opened.sources)
        return m_notice->showNotice(
            Hue::Amber,
            tr("A patch needs the repository of these tests. Choose it in the bar above."));
    auto* dialog = new PatchDialog(effect, this);
    new PatchExport(*dialog, m_opened, m_matrixPage->view().selectedRedCells());
    dialog->show();
}

void MainWindow::askForResults(bool folder)
{
    askForPath(this, tr("Open Results"), folder,
               [this](const QString& path) { addBundles({path}); });
}

void MainWindow::askForRepository()
{
    askForPath(this, tr("Choose Repository"), true, [this](const QString& path) {
        reopen([&](OpenRequest& request) {
            request.sources = {toPath(path), "", request.sources.folders};
        });
    });
}

void MainWindow::askForSourceFolder()
{
    askForPath(this, tr("Add Source Folder"), true, [this](const QString& path) {
        reopen([&](OpenRequest& request) { request.sources.folders.push_back(toPath(path)); });
    });
}

} // namespace crosshatch
