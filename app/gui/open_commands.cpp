#include "app/gui/open_commands.h"

#include "app/gui/pull_dialog.h"
#include "app/gui/state/qt_paths.h"
#include "app/gui/trials/verdict_showing.h"
#include "models/items/qt_text.h"
#include "views/dialogs/form_dialog.h"
#include "views/dialogs/questions.h"
#include "views/parts/layouts.h"

#include <QAction>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QUrl>

namespace crosshatch {
namespace {

std::vector<std::filesystem::path> toPaths(const QStringList& paths)
{
    std::vector<std::filesystem::path> converted;
    std::ranges::transform(paths, std::back_inserter(converted), toPath);
    return converted;
}

} // namespace

OpenCommands::OpenCommands(Workbench& bench, Opener& opener, QWidget& window)
    : m_bench(bench), m_opener(opener), m_window(window)
{
    const auto add = std::bind_front(namedAction, std::ref(window));
    const auto asHead = [this](const QStringList& paths) { openPaths(paths); };
    const auto asBase = [this](const QStringList& paths) { m_opener.openAsBase(toPaths(paths)); };
    const auto ofFiles = [this](const QString& title, const auto& open) {
        return [=, this] { askForFiles(&m_window, title, open); };
    };
    const auto ofFolder = [this](const QString& title, const auto& open) {
        return [=, this] {
            askForFolder(&m_window, title, [open](const QString& path) { open({path}); });
        };
    };
    openFiles = add("openFiles", tr("&Open Files…"), QKeySequence::Open,
                    ofFiles(tr("Open Results"), asHead));
    openFolder = add("openFolder", tr("Open a &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                     ofFolder(tr("Open Results"), asHead));
    pull = add("pull", tr("&Pull from CI…"), Qt::CTRL | Qt::Key_L, [this] {
        askWhatToPull(&m_window, m_bench.preferences, std::bind_front(&Opener::pull, &m_opener));
    });
    example =
        add("example", tr("Try the &Example"), QKeySequence(), [this] { m_opener.openExample(); });
    leaveExample = add("leaveExample", tr("Lea&ve the Example"), QKeySequence(),
                       [this] { m_opener.openBundles({}); });
    baseFiles = add("baseFiles", tr("Import Files as the &Base…"), QKeySequence(),
                    ofFiles(tr("Import the Base"), asBase));
    baseFolder = add("baseFolder", tr("Import a Folder as the B&ase…"), QKeySequence(),
                     ofFolder(tr("Import the Base"), asBase));
    sources = add("chooseSources", tr("Repository and &Sources…"), Qt::CTRL | Qt::Key_U,
                  [this] { chooseSources(); });
    reload = add("reload", tr("Re&load"), Qt::Key_F5, [this] { m_opener.reopen(); });
    connect(&bench.intents, &Intents::reload, reload, &QAction::trigger);
    connect(&bench.intents, &Intents::chooseRepository, sources, &QAction::trigger);
    connect(&opener, &Opener::started, this, &OpenCommands::enable);
    connect(&opener, &Opener::finished, this, &OpenCommands::enable);
    enable();
}

void OpenCommands::openPaths(const QStringList& paths)
{
    if (const auto rest = showVerdictsAmong(m_bench, m_window, paths); rest != paths)
        return rest.isEmpty() ? void() : openPaths(rest);
    const auto all = toPaths(paths);
    if (all.size() != 2)
        return m_opener.openBundles({{all}});
    const auto nameAt = [&](int at) {
        return paths[at].section('/', -1, -1, QString::SectionSkipEmpty);
    };
    askToChoose(&m_window, tr("Open Results"), tr("What are these two?"),
                {tr("Parts of one run"),
                 tr("%1 is the base, and %2 the head").arg(nameAt(0), nameAt(1)),
                 tr("%1 is the base, and %2 the head").arg(nameAt(1), nameAt(0))},
                [this, all](std::size_t choice) {
                    if (choice == 0)
                        m_opener.openBundles({{all}});
                    else
                        m_opener.openBundles(
                            {ImportRequest{{all[choice - 1]}}, ImportRequest{{all[2 - choice]}}});
                });
}

void OpenCommands::chooseSources()
{
    const SourceOptions& shown = m_bench.opened().request.sources;
    auto* dialog = new FormDialog(&m_window, tr("Sources"), tr("Use These"));
    const auto addFolderField = [dialog](const QString& label, QWidget* field, const QString& text,
                                         const TextChosen& use) {
        auto* button = new QPushButton(text);
        connect(button, &QPushButton::clicked, dialog,
                [=] { askForFolder(dialog, tr("Choose a Folder"), use); });
        field->setAccessibleName(label);
        dialog->form().addRow(label, rowOf({field, button}));
    };
    QLineEdit* repository = lineEditOf("repository", tr("The git repository of the tests"));
    repository->setText(fromPath(shown.repository));
    addFolderField(tr("Repository"), repository, tr("&Browse…"),
                   [=](const QString& path) { repository->setText(path); });
    QLineEdit* revision = dialog->addLine("revision", tr("Re&vision"),
                                          tr("If empty: the run's commit, else the working tree"));
    revision->setText(toQt(shown.revision));
    auto* folders = new QPlainTextEdit;
    for (const auto& folder : shown.folders)
        folders->appendPlainText(fromPath(folder));
    folders->setTabChangesFocus(true);
    folders->setLineWrapMode(QPlainTextEdit::NoWrap);
    folders->setFixedHeight(5 * folders->fontMetrics().height());
    addFolderField(tr("More sources"), folders, tr("&Add…"),
                   [=](const QString& path) { folders->appendPlainText(path); });
    dialog->showHint(
        tr("More sources are folders of Python, one a line: an upstream checkout, or a "
           "site-packages that holds the suite's testing library."));
    dialog->ask([=, this] {
        m_opener.reopen([&](OpenRequest& request) {
            request.sources.repository = toPath(repository->text().trimmed());
            request.sources.revision = revision->text().trimmed().toStdString();
            request.sources.folders =
                toPaths(folders->toPlainText().split('\n', Qt::SkipEmptyParts));
            request.sourcesAreRemembered = false;
        });
    });
}

void OpenCommands::enable()
{
    // Starting anew would drop an import without a word.
    for (QAction* action : {openFiles, openFolder, pull, example, leaveExample, sources, reload})
        action->setEnabled(!m_opener.isBusy());
    for (QAction* action : {baseFiles, baseFolder})
        action->setEnabled(!m_opener.isBusy() && m_bench.opened().matrix
                           && !m_opener.showsExample());
    leaveExample->setVisible(m_opener.showsExample());
}

QStringList localPaths(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace crosshatch
