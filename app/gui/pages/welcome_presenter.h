#pragma once

#include "app/gui/pages/presenter.h"

namespace crosshatch {

class Opener;
class WelcomePage;

class WelcomePresenter : public Presenter {
    Q_OBJECT
public:
    /// `ways` open new results.
    WelcomePresenter(Workbench& bench, Opener& opener, const QList<QAction*>& ways);

private:
    void forget() override {}
    void refresh() override {}

    void showRuns();
    void describeCurrentRun();
    /// Oldest first.
    std::vector<std::string> selectedRuns() const;
    void openSelected();
    void askToRename();
    void askForCommit(const QString& run);
    void askToSetProject();
    void askToCorrectColumn();
    void askToExport();
    void exportTo(const QString& path, const std::vector<std::string>& runs, bool hasNotes);
    void askToDelete();
    /// Makes the change in the background, and then opens again what is shown.
    void
    editStore(const std::function<void(const std::filesystem::path&, const std::stop_token&)>& edit,
              const std::function<void(OpenRequest&)>& follow = {});

    WelcomePage& m_page;
    Opener& m_opener;
    /// Both as they are listed: the newest first.
    std::vector<RunInfo> m_runs;
    std::vector<OpenRequest> m_recent;
    Job m_describing;
    Job m_exporting;
};

} // namespace crosshatch
