#include "app/gui/store_watcher.h"

#include "app/gui/state/opener.h"
#include "app/usecases/results/stored_runs.h"
#include "models/items/qt_text.h"
#include "models/store/store_notices.h"
#include "models/store/store_watch.h"

namespace crosshatch {
namespace {

struct StoreNews {
    std::shared_ptr<StoreWatch> watch;
    bool notes = false;
    std::optional<std::vector<RunInfo>> runs;
};

bool isSameRun(const RunInfo& one, const RunInfo& other)
{
    return one.id == other.id && one.name == other.name && one.project == other.project
           && std::ranges::equal(one.columns, other.columns,
                                 [](const ColumnSummary& left, const ColumnSummary& right) {
                                     return left.name == right.name && left.counts == right.counts;
                                 });
}

} // namespace

StoreWatcher::StoreWatcher(Workbench& bench, const Opener& opener)
    : m_bench(bench), m_opener(opener)
{
    setStoreListener([this](const Diagnostic& notice) {
        QMetaObject::invokeMethod(
            this, [this, text = toQt(notice.text())] { Q_EMIT noticed(text); },
            Qt::QueuedConnection);
    });
    connect(&bench, &Workbench::resultsChanged, this, &StoreWatcher::restart);
    connect(&opener, &Opener::started, this, &StoreWatcher::restart);
    connect(&m_timer, &QTimer::timeout, this, &StoreWatcher::poll);
    connect(&m_polling, &Job::failed, this, [this](const QString& message) {
        m_timer.stop();
        Q_EMIT m_bench.intents.warn({message});
    });
}

StoreWatcher::~StoreWatcher()
{
    setStoreListener({});
}

void StoreWatcher::restart()
{
    m_polling.abandon();
    m_watch = nullptr;
    m_timer.start(700);
}

void StoreWatcher::poll()
{
    const auto& store = m_bench.opened().request.store;
    // The window's own changes are about to be shown anyway.
    if (store.empty() || m_polling.isRunning() || m_opener.isBusy() || !m_bench.writes.isEmpty())
        return;
    m_polling.start(
        [store, watch = m_watch](const std::stop_token&) {
            StoreNews news{watch ? watch : std::make_shared<StoreWatch>(store)};
            // A new watch cannot tell what happened before it.
            const StoreChanges changes = watch ? watch->poll() : StoreChanges{true, true};
            news.notes = changes.notes;
            if (changes.runs)
                news.runs = listRuns(store);
            return news;
        },
        [this](StoreNews news) {
            m_watch = std::move(news.watch);
            if (news.notes)
                m_bench.notes.reload();
            if (news.runs && !std::ranges::equal(*news.runs, m_bench.opened().runs, isSameRun))
                showRuns(std::move(*news.runs));
        });
}

void StoreWatcher::showRuns(std::vector<RunInfo> runs)
{
    const OpenedResults& opened = m_bench.opened();
    for (const RunInfo& run : runs) {
        if (std::ranges::count(opened.runs, run.id, &RunInfo::id) == 0)
            Q_EMIT m_bench.intents.confirm(
                tr("The run %1 was added to the store. Choose it as the head to see it.")
                    .arg(toQt(run.name)));
    }
    for (const RunInfo& known : opened.runs) {
        const bool isOpen = known.name == opened.request.head || known.name == opened.request.base;
        if (isOpen && std::ranges::none_of(runs, std::bind_front(isSameRun, std::cref(known))))
            Q_EMIT m_bench.intents.warn(
                {tr("%1: another program has changed this run. Press F5 to read it again.")
                     .arg(toQt(known.name))});
    }
    m_bench.showRuns(std::move(runs));
}

} // namespace crosshatch
