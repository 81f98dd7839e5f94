#include "app/gui/open_commands.h"

#include "app/gui/state/qt_paths.h"
#include "app/usecases/pull/pull_runs.h"
#include "importers/results/remote/pull_service.h"
#include "models/items/qt_text.h"
#include "views/dialogs/pull_dialog.h"
#include "views/dialogs/questions.h"
#include "views/dialogs/sources_dialog.h"

#include <QAction>
#include <QMimeData>
#include <QUrl>

namespace crosshatch {
namespace {

std::vector<std::filesystem::path> toPaths(const QStringList& paths)
{
    std::vector<std::filesystem::path> converted;
    std::ranges::transform(paths, std::back_inserter(converted), toPath);
    return converted;
}

const remote::PullService& serviceOf(const PullChoice& choice)
{
    return *remote::pullServices().at(static_cast<std::size_t>(choice.source));
}

PullOptions optionsOf(const PullChoice& choice)
{
    PullOptions options{serviceOf(choice).name, choice.target.toStdString(),
                        choice.project.toStdString(), choice.url.toStdString()};
    std::ranges::transform(choice.only, std::back_inserter(options.only),
                           [](const QString& word) { return word.toStdString(); });
    options.withoutBase = !choice.withBase;
    options.refresh = choice.refresh;
    return options;
}

QString objectionToPull(const PullChoice& choice)
{
    try {
        parsePullTarget(serviceOf(choice), choice.target.toStdString(),
                        choice.project.toStdString());
    } catch (const Error& error) {
        return error.what();
    }
    const bool lacksServer = choice.url.isEmpty() && serviceUrl(serviceOf(choice)).empty();
    // It would be kept with the settings.
    if (choice.url.contains('@'))
        return QObject::tr("Leave the user and password out of the server's URL.");
    return lacksServer ? QObject::tr("Give the server's URL.") : QString();
}

QString serverKey(const remote::PullService& service)
{
    return "servers/" + QString::fromUtf8(service.name);
}

} // namespace

OpenCommands::OpenCommands(Workbench& bench, Opener& opener, QWidget& window)
    : m_bench(bench), m_opener(opener), m_window(window)
{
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
    pull = add("pull", tr("&Pull from CI…"), Qt::CTRL | Qt::Key_L, [this] { askToPull(); });
    example = add("example", tr("Try the &Example"), {}, [this] { m_opener.openExample(); });
    leaveExample =
        add("leaveExample", tr("Lea&ve the Example"), {}, [this] { m_opener.openBundles({}); });
    baseFiles = add("baseFiles", tr("Import Files as the &Base…"), {},
                    ofFiles(tr("Import the Base"), asBase));
    baseFolder = add("baseFolder", tr("Import a Folder as the B&ase…"), {},
                     ofFolder(tr("Import the Base"), asBase));
    sources = add("chooseSources", tr("Repository and &Sources…"), Qt::CTRL | Qt::Key_U,
                  [this] { chooseSources(); });
    reload = add("reload", tr("Re&load"), Qt::Key_F5, [this] { m_opener.reopen(); });
    connect(&bench.intents, &Intents::chooseRepository, sources, &QAction::trigger);
    connect(&opener, &Opener::started, this, &OpenCommands::enable);
    connect(&opener, &Opener::finished, this, &OpenCommands::enable);
    enable();
}

void OpenCommands::openPaths(const QStringList& paths)
{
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

QAction* OpenCommands::add(const char* name, const QString& text, const QKeySequence& keys,
                           const std::function<void()>& act)
{
    QAction* action = namedAction(m_window, name, text, keys);
    connect(action, &QAction::triggered, this, act);
    return action;
}

void OpenCommands::askToPull()
{
    QList<PullSource> services;
    for (const remote::PullService* service : remote::pullServices()) {
        services.push_back({tr(service->wording.title), tr(service->wording.hint),
                            toQt(serviceUrl(*service)), toQt(service->secretVariables.front()),
                            m_bench.preferences.value(serverKey(*service)).toString()});
    }
    const auto sourceOf = [](const QString& target) {
        return remote::serviceOfLink(target.toStdString());
    };
    askWhatToPull(&m_window, services, {sourceOf, objectionToPull},
                  [this](const PullChoice& choice) {
                      m_bench.preferences.set(serverKey(serviceOf(choice)), choice.url);
                      m_opener.pull(optionsOf(choice));
                  });
}

void OpenCommands::chooseSources()
{
    const SourceOptions& shown = m_bench.opened().request.sources;
    SourceChoice current{fromPath(shown.repository), toQt(shown.revision)};
    std::ranges::transform(shown.folders, std::back_inserter(current.folders), fromPath);
    askForSources(&m_window, current, [this](const SourceChoice& choice) {
        m_opener.reopen([&](OpenRequest& request) {
            request.sources.repository = toPath(choice.repository);
            request.sources.revision = choice.revision.toStdString();
            request.sources.folders = toPaths(choice.folders);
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
