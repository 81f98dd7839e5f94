#include "app/gui/main_window.h"

#include "app/gui/pages/pages.h"
#include "app/gui/pages/revision_review.h"
#include "app/gui/reporter.h"
#include "app/gui/selection_commands.h"
#include "app/gui/state/qt_paths.h"
#include "app/gui/trials/verdict_showing.h"
#include "app/gui/window_layout.h"
#include "app/usecases/trial/trial_folder.h"
#include "models/items/qt_text.h"
#include "models/projects/known_projects.h"
#include "views/dialogs/command_palette.h"
#include "views/dialogs/help_dialog.h"
#include "views/dialogs/questions.h"
#include "views/matrix/matrix_page.h"
#include "views/parts/layouts.h"
#include "views/parts/notice_bar.h"
#include "views/parts/state_panel.h"
#include "views/parts/toast.h"
#include "views/parts/top_bar.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>

#include <functional>

namespace crosshatch {

MainWindow::MainWindow(const std::filesystem::path& store)
    : m_back(namedAction(*this, "back", tr("&Back"), Qt::ALT | Qt::Key_Left)),
      m_forward(namedAction(*this, "forward", tr("&Forward"), Qt::ALT | Qt::Key_Right)),
      m_cancel(namedAction(*this, "cancel", tr("Cancel"), Qt::Key_Escape)),
      m_topBar(new TopBar(*m_back, *m_forward)),
      m_notice(new NoticeBar("notice")),
      m_exampleNotice(new NoticeBar("exampleNotice")),
      m_sourcesNotice(new NoticeBar("sourcesNotice")),
      m_pages(new QStackedWidget),
      m_state(new StatePanel(m_pages)),
      m_toast(new Toast(this)),
      m_opener(m_bench, *m_state, store),
      m_openCommands(m_bench, m_opener, *this),
      m_storeCommands(m_bench, m_opener, *this),
      m_desktop(m_bench, *this),
      m_watcher(m_bench, m_opener),
      m_sourceCheck(m_bench, m_opener, *m_sourcesNotice),
      m_frameViewer(m_bench, *this),
      m_navigator(m_bench, *m_pages, m_topBar->tabs(), *m_back, *m_forward)
{
    // So that their actions can be found among the window's. They end before it does.
    for (QObject* owner :
         std::initializer_list<QObject*>{&m_bench.cellActions, &m_bench.notes, &m_navigator})
        owner->setParent(this);
    setCentralWidget(widgetOf(
        columnOf({m_topBar, m_exampleNotice, m_notice, m_sourcesNotice, stretched(m_state)})));
    centralWidget()->layout()->setSpacing(0);
    setAcceptDrops(true);
    m_state->setObjectName("opening");
    addPages();
    addMenus();
    connectMessages();
    connectRuns();
    restoreLayout(*this, m_bench.preferences);
    showRuns();
    enableActions();
}

MainWindow::~MainWindow() = default;

void MainWindow::openBundles(const QStringList& bundles, SourceOptions sources)
{
    std::vector<ImportRequest> imports;
    for (const QString& bundle : bundles) {
        if (!isTrialFolder(toPath(bundle))) {
            imports.push_back({{toPath(bundle)}});
            continue;
        }
        // A verdict is kept in the open store, and its patch is made from the open sources.
        connect(
            &m_opener, &Opener::finished, this,
            [this, bundle] { showVerdictOf(m_bench, *this, bundle); }, Qt::SingleShotConnection);
    }
    m_opener.openBundles(std::move(imports), std::move(sources));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_mayLoseChanges || (m_bench.notes.writes().isEmpty() && m_bench.writes.isEmpty()))
        return saveLayout(*this, m_bench.preferences);
    event->ignore();
    askBeforeLoss(this,
                  tr("A change is not saved yet; another program may be writing to the store."),
                  tr("Close and Lose It"), [this] {
                      m_mayLoseChanges = true;
                      QMetaObject::invokeMethod(this, &MainWindow::close, Qt::QueuedConnection);
                  });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!m_opener.isBusy() && !localPaths(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_openCommands.openPaths(localPaths(*event->mimeData()));
}

void MainWindow::addPages()
{
    const OpenCommands& open = m_openCommands;
    m_start = &m_navigator.add(
        tr("Start"), presentWelcome(m_bench, m_opener,
                                    {open.openFiles, open.openFolder, open.pull, open.example}));
    m_navigator.add(tr("Overview"), presentOverview(m_bench));
    m_matrix = &m_navigator.add(tr("Matrix"), presentMatrix(m_bench));
    m_navigator.add(tr("Review"), presentReview(m_bench));
    m_navigator.add(tr("Clusters"), presentClusters(m_bench));
    m_navigator.add(tr("Gap"), presentGap(m_bench));
    auto& skips = m_navigator.add(tr("Skips"), presentSkips(m_bench));
    m_navigator.add(tr("Lint"), presentLint(m_bench));
    auto& patch = m_navigator.add(tr("Patch"), presentPatch(m_bench));
    m_selectionCommands = std::make_unique<SelectionCommands>(m_bench, m_navigator);
    m_reporter = std::make_unique<Reporter>(m_bench, m_navigator.matrixPage());

    connect(&m_navigator, &Navigator::pageChanged, this, &MainWindow::enableActions);
    connect(&m_bench.intents, &Intents::showSite, &skips,
            [this, &skips] { m_navigator.goTo(skips); });
    connect(&m_bench, &Workbench::patchWanted, &patch, [this, &patch] { m_navigator.goTo(patch); });
    connect(&m_bench.basket, &BasketKeeper::changed, &patch, [this, &patch] {
        const auto count = m_bench.basket.contents().items.size();
        m_navigator.setTitle(patch, count == 0 ? tr("Patch") : tr("Patch (%1)").arg(count));
    });
    connect(&m_bench.intents, &Intents::showQueryInRun, this,
            [this](const QString& run, const QString& query) {
                m_navigator.goToCells(query, {});
                m_opener.reopen([&](OpenRequest& request) { request.show("", run.toStdString()); });
            });
}

void MainWindow::addMenus()
{
    const OpenCommands& open = m_openCommands;
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addActions({open.openFiles, open.openFolder, open.pull, open.example, open.leaveExample});
    file->addSeparator();
    file->addActions({open.baseFiles, open.baseFolder, open.sources, open.reload});
    file->addSeparator();
    m_resultActions << file->addAction(tr("Write a &Report…"), Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                                       m_reporter.get(), &Reporter::ask);
    m_resultActions.back()->setObjectName("report");
    file->addAction(revisionReviewAction(m_bench, *this));
    file->addMenu(tr("S&tore"))->addActions(m_storeCommands.actions());
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &MainWindow::close);

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    edit->addActions(m_bench.notes.undoActions());
    edit->addSeparator();
    m_resultActions << edit->addAction(tr("&Find"), QKeySequence::Find, this,
                                       [this] { m_navigator.current().page().focusSearch(); });
    edit->addActions(m_bench.cellActions.all());
    edit->addSeparator();
    edit->addAction(tr("Edi&tor Command…"), this, [this] { m_desktop.askForEditor(); })
        ->setObjectName("chooseEditor");

    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addActions({m_back, m_forward});
    view->addSeparator();
    view->addActions(m_navigator.actions());
    view->addSeparator();
    m_resultActions << view->addAction(tr("Choose the &Head"), Qt::CTRL | Qt::Key_H, m_topBar,
                                       &TopBar::offerHeads)
                    << view->addAction(tr("Choose the B&ase"), Qt::CTRL | Qt::SHIFT | Qt::Key_H,
                                       m_topBar, &TopBar::offerBases);
    offerThemes(*view->addMenu(tr("&Theme")), m_bench.preferences);

    menuBar()->addMenu(tr("&Matrix"))->addActions(m_matrix->page().actions());
    addHelpMenu();
}

void MainWindow::addHelpMenu()
{
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    const auto showManual = [this](const QString& link) { openHelp(this, m_bench.intents, link); };
    const auto add = std::bind_front(namedAction, std::ref<QWidget>(*help));
    add("commandPalette", tr("Find a &Command…"), Qt::CTRL | Qt::Key_P,
        [this] { openCommandPalette(*menuBar(), *centralWidget()); });
    help->addSeparator();
    add("helpOnPage", tr("This &Page"), Qt::Key_F1, [this, showManual] {
        showManual("window.md#" + m_navigator.actions()[m_pages->currentIndex()]->text().toLower());
    });
    add("helpOnWords", tr("&Words"), QKeySequence(), [showManual] { showManual("glossary.md"); });
    add("helpOnQueries", tr("&Queries"), Qt::SHIFT | Qt::Key_F1,
        [showManual] { showManual("queries.md"); });
    add("helpOnKeys", tr("&Keys"), QKeySequence(), [showManual] { showManual("window.md#keys"); });
    help->addSeparator();
    help->addAction(tr("&About Crosshatch"), this, [this] { showAbout(this, CROSSHATCH_VERSION); });
}

void MainWindow::connectMessages()
{
    connect(&m_bench.intents, &Intents::confirm, m_toast, &Toast::showText);
    connect(&m_bench.intents, &Intents::warn, m_notice, &NoticeBar::addWarnings);
    connect(&m_bench.intents, &Intents::fail, this,
            [this](const QString& message) { m_notice->addNotice(Hue::Red, message); });
    connect(&m_opener, &Opener::cancelled, this,
            [this] { m_notice->addNotice(Hue::Grey, tr("Cancelled. Nothing was stored.")); });
    const auto inform = [this](const QString& notice) { m_notice->addNotice(Hue::Blue, notice); };
    connect(&m_watcher, &StoreWatcher::noticed, this, inform);
    connect(&m_storeCommands, &StoreCommands::reported, this, inform);
}

void MainWindow::connectRuns()
{
    connect(&m_opener, &Opener::started, m_notice, &NoticeBar::dismiss);
    connect(&m_opener, &Opener::started, this, &MainWindow::enableActions);
    connect(&m_opener, &Opener::finished, this, &MainWindow::showOpened);
    connect(m_cancel, &QAction::triggered, &m_opener, &Opener::cancel);
    connect(&m_bench, &Workbench::runsChanged, this, &MainWindow::showRuns);
    connect(&m_bench.intents, &Intents::chooseBase, this, [this] {
        if (m_bench.opened().runs.size() > 1)
            m_topBar->offerBases();
        else
            m_openCommands.baseFolder->trigger();
    });
    connect(m_topBar, &TopBar::sourcesWanted, m_openCommands.sources, &QAction::trigger);
    connect(m_topBar, &TopBar::runsChosen, this, [this](const QString& base, const QString& head) {
        OpenRequest request = m_bench.opened().request;
        request.show(base.toStdString(), head.toStdString());
        if (m_bench.opened().matrix)
            m_opener.reopen([&](OpenRequest& shown) { shown.show(request.base, request.head); });
        else
            m_opener.openStored(std::move(request));
    });
}

void MainWindow::showRuns()
{
    const OpenedResults& opened = m_bench.opened();
    const auto runs = m_opener.showsExample() ? tr("Example") : comparisonTitle(opened.request);
    setWindowTitle(runs.isEmpty() ? "Crosshatch" : runs + " — Crosshatch");
    m_topBar->showRuns(opened.runs, opened.request.base, opened.request.head);
    const auto revision = opened.sources ? toQt(opened.sources->revisionLabel()) : QString();
    m_topBar->showRepository(opened.sources ? fromPath(opened.request.sources.repository)
                                            : QString(),
                             revision.left(isCommitId(revision.toStdString()) ? 10 : -1));
}

void MainWindow::showOpened(bool isNew)
{
    const MatrixPtr& matrix = m_bench.opened().matrix;
    if (!m_opener.showsExample())
        m_exampleNotice->dismiss();
    else if (isNew)
        introduceExample();
    showRuns();
    if (isNew)
        m_navigator.matrixPage().showFirstScreen();
    m_navigator.goTo(!isNew                             ? m_navigator.current()
                     : matrix && matrix->rowCount() > 0 ? *m_matrix
                                                        : *m_start);
}

void MainWindow::introduceExample()
{
    const auto trial = fromPath(m_bench.opened().request.trial);
    if (trial.isEmpty())
        return m_exampleNotice->showOffer(
            tr("This is an example: its tests, results and history are made up. Click a backend, "
               "or any skipped cell."),
            tr("Another Kind of Suite"), [this] { m_opener.openRecordedExample(); }, Hue::Blue);
    m_exampleNotice->showOffer(
        tr("In this made-up suite the library is a parameter. It ran under the recorder, and then "
           "in a trial without its skips."),
        tr("Show the Verdict"), [this, trial] { showVerdictOf(m_bench, *this, trial); }, Hue::Blue);
}

void MainWindow::enableActions()
{
    const bool showsResults = !m_opener.isBusy() && m_bench.opened().matrix;
    m_cancel->setEnabled(m_opener.isBusy());
    m_topBar->setEnabled(!m_opener.isBusy());
    m_selectionCommands->enable();
    for (QAction* action : m_resultActions)
        action->setEnabled(showsResults);
    for (QAction* action : m_matrix->page().actions())
        action->setEnabled(showsResults && &m_navigator.current() == m_matrix);
}

} // namespace crosshatch
