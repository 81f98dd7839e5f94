#include "app/gui/store_commands.h"

#include "app/gui/state/qt_paths.h"
#include "app/usecases/runs/store_upkeep.h"
#include "models/items/qt_text.h"
#include "views/dialogs/form_dialog.h"
#include "views/dialogs/questions.h"

#include <QLocale>
#include <QSpinBox>

namespace crosshatch {
namespace {

QString oldestAndNewestOf(const std::vector<std::string>& runs)
{
    constexpr std::size_t mostNamed = 12;
    QStringList names;
    for (std::size_t at = 0; at < runs.size(); ++at) {
        if (at + 1 < mostNamed || at + 1 == runs.size())
            names << toQt(runs[at]);
        else if (at + 1 == mostNamed)
            names << "…";
    }
    return names.join('\n');
}

} // namespace

StoreCommands::StoreCommands(Workbench& bench, Opener& opener, QWidget& window)
    : m_bench(bench), m_opener(opener), m_window(window)
{
    const auto add = [this](const char* name, const QString& text, const auto& act) {
        m_actions << namedAction(m_window, name, text, {}, [this, act] {
            if (!m_working.isRunning())
                act();
        });
    };
    add("checkStore", tr("&Check"), [this] { check(); });
    add("backUpStore", tr("&Back Up…"), [this] {
        askForFolder(&m_window, tr("Folder for the Backup"),
                     std::bind_front(&StoreCommands::backUp, this));
    });
    add("pruneStore", tr("&Prune…"), [this] { askWhatToPrune(); });
    add("rescueStore", tr("&Rescue…"), [this] {
        askWhereToSave(&m_window, tr("A New Store for What Can Be Read"), "rescued.db",
                       tr("Store (*.db)"), std::bind_front(&StoreCommands::rescue, this));
    });
    connect(&m_working, &Job::failed, &bench.intents, &Intents::fail);
}

void StoreCommands::check()
{
    const auto store = m_opener.userStore();
    m_working.start(std::bind_front(checkStore, store), [=, this](const StoreHealth& health) {
        if (health.damage.empty()) {
            Q_EMIT reported(tr("%1 is sound: %2, %3.")
                                .arg(fromPath(store), countedForUser(health.runs, "run"),
                                     countedForUser(health.notes, "note")));
            return;
        }
        m_bench.warn(health.damage);
        Q_EMIT m_bench.intents.fail(
            tr("%1 is damaged. File › Store › Rescue saves what can be read.")
                .arg(fromPath(store)));
    });
    showWorkOf(&m_window, m_working, tr("Checking the store…"));
}

void StoreCommands::backUp(const QString& folder)
{
    m_working.start([store = m_opener.userStore(),
                     folder](const std::stop_token&) { return backUpStore(store, toPath(folder)); },
                    [this](const std::filesystem::path& backup) {
                        Q_EMIT reported(tr("The store was backed up as %1").arg(fromPath(backup)));
                    });
    showWorkOf(&m_window, m_working, tr("Backing up…"));
}

void StoreCommands::askWhatToPrune()
{
    auto* dialog = new FormDialog(&m_window, tr("Prune the Store"), tr("Next…"));
    const auto addCount = [dialog](const char* name, const QString& label, int count) {
        QSpinBox* box = dialog->add(name, label, new QSpinBox);
        box->setRange(0, 99'999);
        box->setValue(count);
        return box;
    };
    const QSpinBox* runs =
        addCount("keptRuns", tr("Keep this many of each project's newest &runs"), 10);
    const QSpinBox* days =
        addCount("keptDays", tr("and all that were imported in this many &days"), 30);
    dialog->showHint(tr("You will see which runs would go. All notes are kept."));
    const auto plan = [=, this] {
        PruneRules rules{.keepNewest = runs->value(), .isDryRun = true};
        if (days->value() > 0)
            rules.olderThan = std::chrono::days(days->value());
        askToPrune(rules);
    };
    dialog->ask(plan, [=] { dialog->allowAccepting(runs->value() > 0 || days->value() > 0); });
}

void StoreCommands::askToPrune(const PruneRules& rules)
{
    m_working.start(
        std::bind_front(pruneStore, m_opener.userStore(), rules), [=, this](const Pruned& planned) {
            if (planned.removed.empty()) {
                Q_EMIT reported(tr("There is no run to remove."));
                return;
            }
            PruneRules agreed = rules;
            agreed.isDryRun = false;
            agreed.among = planned.removed;
            askBeforeLoss(&m_window,
                          tr("Delete %1 and keep %2, in %3?\n\n%4")
                              .arg(countedForUser(planned.removed.size(), "run"),
                                   numberForUser(planned.kept), fromPath(m_opener.userStore()),
                                   oldestAndNewestOf(planned.removed)),
                          tr("Delete"), [this, agreed] { prune(agreed); });
        });
    showWorkOf(&m_window, m_working, tr("Looking at the store…"));
}

void StoreCommands::prune(const PruneRules& rules)
{
    const auto store = m_opener.userStore();
    const auto pruned = std::make_shared<Pruned>();
    m_bench.writes.add(
        [=](const std::stop_token& stop) { *pruned = pruneStore(store, rules, stop); },
        [=, this] {
            m_opener.reopenIfShown(store,
                                   [&](OpenRequest& shown) { shown.forget(pruned->removed); });
            const auto size = QLocale().formattedDataSize(static_cast<qint64>(pruned->bytesAfter),
                                                          1, QLocale::DataSizeSIFormat);
            Q_EMIT reported(tr("Removed %1. The store now takes %2.")
                                .arg(countedForUser(pruned->removed.size(), "run"), size));
            m_bench.warn(pruned->warnings);
        });
}

void StoreCommands::rescue(const QString& file)
{
    m_working.start(
        std::bind_front(rescueStore, m_opener.userStore(), toPath(file)),
        [=, this](const Rescued& rescued) {
            m_bench.warn(rescued.losses);
            const auto losses = rescued.losses.empty()
                                    ? QString()
                                    : tr(" Not all could be read; Show All says what is lost.");
            Q_EMIT reported(tr("Saved %1 and %2 in %3, which --store opens.%4")
                                .arg(countedForUser(rescued.notes, "note"),
                                     countedForUser(rescued.runs.size(), "run"), file, losses));
        });
    showWorkOf(&m_window, m_working, tr("Rescuing…"));
}

} // namespace crosshatch
