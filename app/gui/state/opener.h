#pragma once

#include "app/gui/state/workbench.h"

namespace crosshatch {

struct Example;
struct PullOptions;
class StatePanel;

/// Imports, pulls and loads results for the workbench. What is open stays until that succeeds.
class Opener : public QObject {
    Q_OBJECT
public:
    /// `store` is where the user's results go; empty for the default one. `state` shows the work.
    Opener(Workbench& bench, StatePanel& state, const std::filesystem::path& store);

    /// One import is the head, and two are base and head. With none, what was shown last opens.
    /// Without a repository of their own, they get the one that was used last.
    void openBundles(std::vector<ImportRequest> imports, SourceOptions sources = {});
    /// Imports them, and compares the open head with them.
    void openAsBase(std::vector<std::filesystem::path> paths);
    void pull(const PullOptions& options);
    void openExample();
    /// The example's second suite.
    void openRecordedExample();
    void openStored(OpenRequest request);
    /// Opens what is shown again, after `change` has had its say.
    void reopen(const std::function<void(OpenRequest&)>& change = {});
    /// The same after a store was changed, unless the user has turned to another meanwhile.
    void reopenIfShown(const std::filesystem::path& store,
                       const std::function<void(OpenRequest&)>& change);
    void cancel() { m_opening.cancel(); }

    bool isBusy() const { return m_opening.isRunning(); }
    bool showsExample() const { return m_showsExample; }
    const std::filesystem::path& userStore() const { return m_userStore; }

Q_SIGNALS:
    void started();
    /// Also after a failure. `isNew` is set if the user asked for other results, and got them.
    void finished(bool isNew);
    void cancelled();

private:
    enum class Kind : std::uint8_t { New, Example, Again };
    using Work = std::function<OpenedResults(const ProgressMeter::Report&, const std::stop_token&)>;

    void start(const QString& title, Kind kind, Work work);
    void startExample(OpenRequest Example::*suite);
    void showOpened(OpenedResults opened, Kind kind);
    void showNotOpened();
    SourceOptions lastSources() const;

    Workbench& m_bench;
    StatePanel& m_state;
    std::filesystem::path m_userStore;
    /// Those that came with the latest bundles, even if these did not open.
    SourceOptions m_askedSources;
    bool m_showsExample = false;
    Job m_opening;
    Job m_salvaging;
    ProgressMeter m_progress{m_opening};
};

} // namespace crosshatch
