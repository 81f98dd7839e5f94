#include "app/gui/state/opener.h"

#include "app/gui/state/built_in_example.h"
#include "app/gui/state/recent_requests.h"
#include "app/usecases/pull/pull_runs.h"
#include "models/domain/paths.h"
#include "models/files/locations.h"
#include "models/items/qt_text.h"
#include "views/parts/state_panel.h"

namespace crosshatch {
namespace {

std::filesystem::path settledStore(const std::filesystem::path& named)
{
    try {
        return plainAbsolute(storePath(named));
    } catch (const Error&) {
        // Opening it fails in the same way, and says why.
        return named;
    }
}

/// For runs that were just stored. It is not stopped, so that "cancelled" means "not stored".
OpenedResults openWithWarnings(OpenRequest request, const std::vector<Diagnostic>& warnings)
{
    OpenedResults opened = openResults(std::move(request), {}, {});
    opened.warnings.insert(opened.warnings.begin(), warnings.begin(), warnings.end());
    return opened;
}

} // namespace

Opener::Opener(Workbench& bench, StatePanel& state, const std::filesystem::path& store)
    : m_bench(bench), m_state(state), m_userStore(settledStore(store))
{
    connect(&m_progress, &ProgressMeter::progressed, this,
            [this](std::uintmax_t done, std::uintmax_t total, const QString& activity) {
                m_state.showProgress(done, total);
                m_state.showDetail(activity);
            });
    connect(&m_opening, &Job::failed, this, [this](const QString& message) {
        Q_EMIT m_bench.intents.fail(message);
        showNotOpened();
    });
    connect(&m_opening, &Job::cancelled, this, [this] {
        Q_EMIT cancelled();
        showNotOpened();
    });
}

void Opener::openBundles(std::vector<ImportRequest> imports, SourceOptions sources)
{
    const auto recent = recentRequests(m_bench.preferences, m_userStore);
    OpenRequest request =
        imports.empty() && !recent.empty() ? recent.front() : OpenRequest{m_userStore};
    request.sourcesAreRemembered = sources.repository.empty();
    if (request.sourcesAreRemembered) {
        request.sourcesOfProjects = sourcesOfProjects(m_bench.preferences, m_userStore);
        for (auto& [project, own] : *request.sourcesOfProjects)
            own.folders = sources.folders.empty() ? own.folders : sources.folders;
        const SourceOptions last = imports.empty() ? request.sources : lastSources();
        sources.repository = last.repository;
        sources.revision = sources.revision.empty() ? last.revision : sources.revision;
        sources.folders = sources.folders.empty() ? last.folders : sources.folders;
    }
    request.sources = m_askedSources = std::move(sources);
    request.imports = std::move(imports);
    start(request.imports.empty() ? tr("Loading…") : tr("Importing…"), Kind::New,
          std::bind_front(openResults, request));
}

void Opener::openAsBase(std::vector<std::filesystem::path> paths)
{
    start(tr("Importing the base…"), Kind::Again,
          [shown = m_bench.opened().request, base = ImportRequest{std::move(paths)}](
              const ImportProgress& progress, const std::stop_token& stop) {
              const ImportSummary summary = importRuns(shown.store, {base}, progress, stop).front();
              OpenRequest request = shown;
              request.base = summary.run;
              request.sourcesAreRemembered = true;
              return openWithWarnings(std::move(request), summary.warnings);
          });
}

void Opener::pull(const PullOptions& options)
{
    const OpenRequest wanted{.store = m_userStore,
                             .sources = lastSources(),
                             .sourcesAreRemembered = true,
                             .sourcesOfProjects =
                                 sourcesOfProjects(m_bench.preferences, m_userStore)};
    start(tr("Pulling…"), Kind::New,
          [=](const ProgressMeter::Report& report, const std::stop_token& stop) {
              const auto hear = [&](const PullProgress& heard) {
                  report(heard.done, heard.total, toQt(heard.activity));
              };
              const PullSummary pulled = pullRuns(wanted.store, options, hear, stop);
              OpenRequest request = wanted;
              request.show(pulled.base ? pulled.base->run : "", pulled.head.run);
              return openWithWarnings(std::move(request), pulled.warnings);
          });
}

void Opener::openExample()
{
    startExample(&Example::change);
}

void Opener::openRecordedExample()
{
    startExample(&Example::recorded);
}

void Opener::openStored(OpenRequest request)
{
    const bool staysInExample = m_showsExample && request.store == m_bench.opened().request.store;
    request.sourcesAreRemembered = true;
    // A recent comparison has its own.
    if (!request.rememberedAt)
        request.sourcesOfProjects = sourcesOfProjects(m_bench.preferences, request.store);
    request.rememberedAt.reset();
    start(tr("Loading…"), staysInExample ? Kind::Example : Kind::New,
          std::bind_front(openResults, request));
}

void Opener::reopen(const std::function<void(OpenRequest&)>& change)
{
    OpenRequest request = m_bench.opened().request;
    request.store = request.store.empty() ? m_userStore : request.store;
    request.sourcesAreRemembered = true;
    if (change)
        change(request);
    if (request.head != m_bench.opened().request.head)
        request.sourcesOfProjects = sourcesOfProjects(m_bench.preferences, request.store);
    start(tr("Loading…"), Kind::Again, std::bind_front(openResults, request));
}

void Opener::reopenIfShown(const std::filesystem::path& store,
                           const std::function<void(OpenRequest&)>& change)
{
    if (!isBusy() && m_bench.opened().request.store == store)
        reopen(change);
}

void Opener::start(const QString& title, Kind kind, Work work)
{
    m_salvaging.abandon();
    m_state.showWork(title, [this] { cancel(); });
    m_opening.start(std::bind_front(std::move(work), m_progress.newReport()),
                    [this, kind](OpenedResults opened) { showOpened(std::move(opened), kind); });
    Q_EMIT started();
}

void Opener::startExample(OpenRequest Example::*suite)
{
    start(tr("Importing the example…"), Kind::Example,
          [suite](const ImportProgress& progress, const std::stop_token& stop) {
              return openResults(builtInExample().*suite, progress, stop);
          });
}

void Opener::showOpened(OpenedResults opened, Kind kind)
{
    m_showsExample = kind == Kind::Again ? m_showsExample : kind == Kind::Example;
    if (!m_showsExample)
        rememberRequest(m_bench.preferences, opened.request);
    if (!m_showsExample && opened.sourcesWereNamed && opened.matrix)
        rememberSourcesOfProject(m_bench.preferences, opened);
    m_bench.warn(opened.warnings);
    m_bench.show(std::move(opened));
    m_state.showContent();
    Q_EMIT finished(kind != Kind::Again);
}

void Opener::showNotOpened()
{
    m_state.showContent();
    Q_EMIT finished(false);
    if (m_bench.opened().matrix || m_bench.opened().sources)
        return;
    m_salvaging.start([store = m_userStore, sources = m_askedSources](
                          const std::stop_token&) { return salvage(store, sources); },
                      [this](OpenedResults opened) { m_bench.show(std::move(opened)); });
}

/// Less the revision, which was that of other results.
SourceOptions Opener::lastSources() const
{
    const auto recent = recentRequests(m_bench.preferences, m_userStore);
    const SourceOptions& shown = m_bench.opened().request.sources;
    const bool isShown = !m_showsExample && !shown.repository.empty();
    SourceOptions sources = isShown || recent.empty() ? (m_showsExample ? SourceOptions() : shown)
                                                      : recent.front().sources;
    sources.revision.clear();
    return sources;
}

} // namespace crosshatch
