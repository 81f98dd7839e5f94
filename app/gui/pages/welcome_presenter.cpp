#include "app/gui/pages/commit_dialog.h"
#include "app/gui/pages/pages.h"
#include "app/gui/pages/run_text.h"
#include "app/gui/state/opener.h"
#include "app/gui/state/qt_paths.h"
#include "app/gui/state/recent_requests.h"
#include "app/usecases/exports/export_runs.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/edit_runs.h"
#include "models/items/qt_text.h"
#include "models/suite/device_parameters.h"
#include "views/dialogs/form_dialog.h"
#include "views/dialogs/questions.h"
#include "views/dialogs/run_dialogs.h"
#include "views/pages/welcome_page.h"
#include "views/parts/record_view.h"

#include <QAction>
#include <QPlainTextEdit>

#include <map>

namespace crosshatch {
namespace {

class WelcomePresenter : public Presenter {
public:
    WelcomePresenter(Workbench& bench, Opener& opener, const QList<QAction*>& ways)
        : Presenter(bench, new WelcomePage(ways)),
          m_page(static_cast<WelcomePage&>(page())),
          m_opener(opener)
    {
        connect(&bench, &Workbench::runsChanged, this, &WelcomePresenter::showRuns);
        connect(m_page.runs, &RecordView::currentRecordChanged, this,
                &WelcomePresenter::describeCurrentRun);
        connect(&m_describing, &Job::failed, m_page.runDetails, &QPlainTextEdit::setPlainText);
        connect(&m_exporting, &Job::failed, &bench.intents, &Intents::fail);
        connect(m_page.openRuns, &QAction::triggered, this, &WelcomePresenter::openSelected);
        connect(m_page.renameRun, &QAction::triggered, this, &WelcomePresenter::askToRename);
        connect(m_page.setCommit, &QAction::triggered, this,
                [this] { askForCommit(toQt(selectedRuns().front())); });
        connect(&bench.intents, &Intents::chooseCommit, this, &WelcomePresenter::askForCommit);
        connect(&bench.intents, &Intents::disownParameter, this,
                &WelcomePresenter::disownParameter);
        connect(m_page.setProject, &QAction::triggered, this, &WelcomePresenter::askToSetProject);
        connect(m_page.correctColumn, &QAction::triggered, this,
                &WelcomePresenter::askToCorrectColumn);
        connect(m_page.exportRuns, &QAction::triggered, this, &WelcomePresenter::askToExport);
        connect(m_page.deleteRuns, &QAction::triggered, this, &WelcomePresenter::askToDelete);
        connect(m_page.recent, &RecordView::activated, this, [this] {
            if (const auto record = m_page.recent->currentRecord())
                m_opener.openStored(m_recent[*record]);
        });
    }

private:
    void showRuns()
    {
        const OpenedResults& opened = m_bench.opened();
        m_runs.assign(opened.runs.rbegin(), opened.runs.rend());
        m_sourcesOfProjects = sourcesOfProjects(m_bench.preferences, opened.request.store);
        m_recent = recentRequests(m_bench.preferences, m_opener.userStore());
        const auto isGone = [&](const std::string& run) {
            return opened.request.store == m_opener.userStore()
                   && std::ranges::count(m_runs, run, &RunInfo::name) == 0;
        };
        std::erase_if(m_recent, [&](const OpenRequest& old) {
            return old.head.empty() || isGone(old.head) || (!old.base.empty() && isGone(old.base));
        });
        m_page.recent->showRecords(recentRecords(m_recent));
        RecordTable table = runRecords(m_runs);
        for (const RunInfo& run : m_runs) {
            const auto repository = fromPath(repositoryOf(run.project));
            table.headings << toQt(run.project)
                                  + (repository.isEmpty() ? "" : "  ·  " + repository);
        }
        m_page.runs->showRecords(std::move(table));
        if (const auto head = std::ranges::find(m_runs, opened.request.head, &RunInfo::name);
            head != m_runs.end())
            m_page.runs->select(static_cast<std::size_t>(head - m_runs.begin()));
    }

    /// Empty if none is known.
    std::filesystem::path repositoryOf(const std::string& project) const
    {
        const OpenedResults& opened = m_bench.opened();
        if (const auto own = m_sourcesOfProjects.find(project); own != m_sourcesOfProjects.end())
            return own->second.repository;
        return project == opened.project() ? opened.request.sources.repository : "";
    }

    void describeCurrentRun()
    {
        m_describing.abandon();
        m_page.runDetails->clear();
        if (const auto record = m_page.runs->currentRecord()) {
            m_describing.start(
                [store = m_bench.opened().request.store,
                 run = m_runs[*record]](const std::stop_token&) {
                    return describeRun(run, loadRunFacts(store, run.name));
                },
                [this](const QString& text) { m_page.runDetails->setPlainText(text); });
        }
    }

    /// Oldest first.
    std::vector<std::string> selectedRuns() const
    {
        std::vector<std::string> names;
        for (const std::size_t record : m_page.runs->selectedRecords())
            names.insert(names.begin(), m_runs[record].name);
        return names;
    }

    void openSelected()
    {
        const auto runs = selectedRuns();
        OpenRequest request = m_bench.opened().request;
        request.show(runs.size() > 1 ? runs.front() : "", runs.back());
        m_opener.openStored(std::move(request));
    }

    void askToRename()
    {
        const auto run = selectedRuns().front();
        askForText(&m_page, tr("Rename Run"), tr("Its new name:"), toQt(run),
                   [this, run](const QString& text) {
                       const auto name = text.trimmed().toStdString();
                       editStore([=](const auto& store,
                                     const auto& stop) { renameRun(store, run, name, stop); },
                                 [=, this](OpenRequest& shown) {
                                     renameRecentRun(m_bench.preferences, shown.store, run, name);
                                     for (std::string* open : {&shown.base, &shown.head})
                                         *open = *open == run ? name : *open;
                                 });
                   });
    }

    void askForCommit(const QString& run)
    {
        const auto name = run.toStdString();
        const auto known = std::ranges::find(m_runs, name, &RunInfo::name);
        if (known == m_runs.end())
            return;
        const OpenedResults& opened = m_bench.opened();
        const bool isOpen = name == opened.request.head || name == opened.request.base;
        askForRunCommit(m_page.window(), *known,
                        isOpen ? opened.request.sources.repository : repositoryOf(known->project),
                        [this, name](const QString& commit) {
                            editStore([=](const auto& store, const auto& stop) {
                                setRunCommit(store, name, commit.toStdString(), stop);
                            });
                        });
    }

    void askToSetProject()
    {
        QStringList projects;
        for (const RunInfo& run : m_runs)
            projects << toQt(run.project);
        QStringList current;
        for (const std::size_t record : m_page.runs->selectedRecords())
            current << projects[static_cast<qsizetype>(record)];
        projects.removeDuplicates();
        current.removeDuplicates();
        const auto old = current.size() == 1 ? current.front() : QString();

        askForProject(&m_page, projects, old,
                      [this, old, runs = selectedRuns()](const std::string& name, bool isForAll) {
                          editStore([=](const auto& store, const auto& stop) {
                              if (isForAll)
                                  renameProject(store, old.toStdString(), name, stop);
                              else
                                  setProjectOfRuns(store, runs, name, stop);
                          });
                      });
    }

    void askToCorrectColumn()
    {
        const RunInfo& run = m_runs[m_page.runs->selectedRecords().front()];
        askForColumnName(&m_page, run,
                         [this, name = run.name](const std::string& from, const std::string& to) {
                             editStore([=](const auto& store, const auto& stop) {
                                 renameColumn(store, name, from, to, stop);
                             });
                         });
    }

    void disownParameter(const QString& column)
    {
        const auto from = column.toStdString();
        const Matrix& matrix = *m_bench.opened().matrix;
        std::set<std::string> runs{matrix.head().info.name};
        const auto hasColumn = [&](const RunInfo& run) {
            return std::ranges::count(run.columns, from, &ColumnSummary::name) > 0;
        };
        if (matrix.base() && hasColumn(matrix.base()->info))
            runs.insert(matrix.base()->info.name);
        editStore([=](const auto& store, const auto& stop) {
            for (const std::string& run : runs)
                renameColumn(store, run, from, machineInName(from), stop);
        });
    }

    void askToExport()
    {
        auto* dialog = new FormDialog(&m_page, tr("Export Runs"), tr("Save…"));
        const QCheckBox* notes = dialog->addCheck("withNotes", tr("With their &notes"), true);
        dialog->showHint(tr("The file holds the results with their messages and tracebacks, "
                            "and the name and address of their project."));
        dialog->ask([this, notes, runs = selectedRuns()] {
            askWhereToSave(
                &m_page, tr("Export Runs"), toQt(runs.back()) + ".crosshatch",
                tr("Crosshatch bundle (*.crosshatch)"),
                std::bind_front(&WelcomePresenter::exportTo, this, runs, !notes->isChecked()));
        });
    }

    void exportTo(const std::vector<std::string>& runs, bool omitsNotes, const QString& path)
    {
        m_exporting.start(
            std::bind_front(exportRuns, m_bench.opened().request.store, runs, toPath(path),
                            omitsNotes),
            [this, path](const ExportSummary& summary) {
                Q_EMIT m_bench.intents.confirm(
                    tr("Saved as %1, with %2").arg(path, countedForUser(summary.notes, "note")));
            });
        showWorkOf(&m_page, m_exporting, tr("Exporting…"));
    }

    void askToDelete()
    {
        const auto runs = selectedRuns();
        const auto which = runs.size() == 1 ? tr("the run %1").arg(toQt(runs.front()))
                                            : countedForUser(runs.size(), "run");
        askBeforeLoss(&m_page,
                      tr("Delete %1 from the store? Notes, and the files that were imported, stay.")
                          .arg(which),
                      tr("Delete"), [this, runs] {
                          editStore([=](const auto& store,
                                        const auto& stop) { deleteRuns(store, runs, stop); },
                                    [=](OpenRequest& shown) { shown.forget(runs); });
                      });
    }

    /// Makes the change in the background, and then opens again what is shown.
    void
    editStore(const std::function<void(const std::filesystem::path&, const std::stop_token&)>& edit,
              const std::function<void(OpenRequest&)>& follow = {})
    {
        const auto store = m_bench.opened().request.store;
        m_bench.writes.add(std::bind_front(edit, store),
                           [this, store, follow] { m_opener.reopenIfShown(store, follow); });
    }

    WelcomePage& m_page;
    Opener& m_opener;
    /// Both as they are listed: the newest first.
    std::vector<RunInfo> m_runs;
    std::vector<OpenRequest> m_recent;
    std::map<std::string, SourceOptions> m_sourcesOfProjects;
    Job m_describing;
    Job m_exporting;
};

} // namespace

std::unique_ptr<Presenter> presentWelcome(Workbench& bench, Opener& opener,
                                          const QList<QAction*>& ways)
{
    return std::make_unique<WelcomePresenter>(bench, opener, ways);
}

} // namespace crosshatch
