#include "app/gui/trials/trying.h"

#include "app/gui/state/qt_paths.h"
#include "app/gui/trials/verdict_showing.h"
#include "app/usecases/trial/plan_trial.h"
#include "app/usecases/trial/unskipping.h"
#include "models/items/qt_text.h"
#include "models/patch/actions/order.h"
#include "models/suite/rerunning.h"
#include "views/dialogs/trial_dialog.h"
#include "views/parts/state_panel.h"

#include <QCheckBox>
#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QLineEdit>
#include <QProcess>
#include <QSpinBox>

namespace crosshatch {
namespace {

constexpr const char* trialPythonKey = "trial/python";
constexpr const char* trialPlaceKey = "trial/place";

ShownTrial describeTrial(const PlannedTrial& planned)
{
    const Trial& trial = planned.trial;
    using enum RecordColumn::Kind;
    RecordTable table{{{QObject::tr("Test"), Path},
                       {QObject::tr("Device"), Text, 10},
                       {QObject::tr("Now"), Text, 6},
                       {QObject::tr("Expected"), Text, 10},
                       {QObject::tr("Role"), Text, 8}}};
    QStringList devices;
    for (const TrialRole role : {TrialRole::Selected, TrialRole::Reached, TrialRole::Sample}) {
        for (const TrialCell& cell : trial.cells) {
            if (cell.role != role)
                continue;
            table.records.push_back({toQt(cell.nodeId()), toQt(cell.key.column),
                                     toQt(nameOf(cell.before)), toQt(cell.expectation()),
                                     toQt(trialRoleNames[raw(role)])});
            devices << toQt(cell.key.column);
        }
    }
    devices.removeDuplicates();
    const auto selected = trial.selectedCount();
    const auto cells = countedForUser(selected, "cell");
    const auto files = countedForUser(trial.edits.size(), "file");
    const auto summary =
        trial.kind == TrialKind::Lift
            ? QObject::tr("Runs %1 with the skips lifted, in a scratch copy with %2 edited.")
                  .arg(cells, files)
            : QObject::tr("Runs %1 and %2 with and without the patch, in a scratch copy.")
                  .arg(cells, countedForUser(trial.cells.size() - selected, "neighbour"));
    return {summary, std::move(table), toQt(trial.diff), devices, toQt(planned.warnings)};
}

/// Plans the trial of a dialog, writes it and runs it. It ends with its dialog.
class TrialFlow : public QObject {
public:
    TrialFlow(Workbench& bench, TrialDialog* dialog, TrialOrder order)
        : QObject(dialog),
          m_bench(bench),
          m_dialog(*dialog),
          m_opened(bench.opened()),
          m_order(std::move(order))
    {
        fillFields();
        connect(dialog, &TrialDialog::commandChanged, this, &TrialFlow::showCommand);
        connect(dialog->guards, &QCheckBox::toggled, this, &TrialFlow::plan);
        connect(dialog, &TrialDialog::saveWanted, this, [this] { write(false); });
        connect(dialog, &TrialDialog::runWanted, this, [this] { write(true); });
        connect(dialog, &TrialDialog::stopWanted, this, &TrialFlow::stop);
        connect(&m_planning, &Job::cancelled, dialog, &QDialog::reject);
        connect(&m_planning, &Job::failed, this, [this](const QString& message) {
            m_dialog.state->showMessage(tr("No trial can be made"), message);
        });
        connect(&m_writing, &Job::failed, this,
                [this](const QString& message) { m_dialog.showOutcome(message, true); });
        m_runner.setProcessChannelMode(QProcess::MergedChannels);
        m_runner.setStandardInputFile(QProcess::nullDevice());
        connect(&m_runner, &QProcess::readyRead, this, &TrialFlow::readOutput);
        connect(&m_runner, &QProcess::finished, this, &TrialFlow::finish);
        connect(&m_runner, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                m_dialog.showOutcome(tr("It cannot be started: %1").arg(m_runner.errorString()),
                                     true);
        });
        showCommand();
        plan();
    }

    /// The runner cleans up after a kill as after any other end.
    ~TrialFlow() override
    {
        m_runner.disconnect(this);
        m_runner.kill();
        m_runner.waitForFinished();
    }

private:
    static QString pathIn(const QLineEdit* field)
    {
        const auto text = field->text().trimmed();
        return text.startsWith("~/") ? QDir::homePath() + text.mid(1) : text;
    }
    QString folder() const { return QFileInfo(pathIn(m_dialog.folder)).absoluteFilePath(); }
    QStringList command() const
    {
        QStringList words{folder() + "/run",
                          QFileInfo(pathIn(m_dialog.checkout)).absoluteFilePath(),
                          pathIn(m_dialog.python)};
        if (!m_dialog.device().isEmpty())
            words << "--device=" + m_dialog.device();
        return words;
    }

    void fillFields()
    {
        const Preferences& preferences = m_bench.preferences;
        const QDir place(preferences.value(trialPlaceKey, QDir::homePath()).toString());
        m_dialog.folder->setText(
            place.filePath("trial-" + QDateTime::currentDateTime().toString("yyyyMMdd-hhmmss")));
        m_dialog.checkout->setText(fromPath(m_opened.request.sources.repository));
        m_dialog.python->setText(preferences.value(trialPythonKey, "python3").toString());
        m_dialog.timeLimit->setValue(static_cast<int>(m_order.timeout));
        m_dialog.tries->setValue(static_cast<int>(m_order.tries()));
        if (m_order.kind != TrialKind::Lift)
            m_dialog.guards->hide();
    }

    void showCommand()
    {
        QStringList words;
        for (const QString& word : command())
            words << toQt(shellWord(word.toStdString()));
        m_dialog.showCommand(words.join(' '));
    }

    void plan()
    {
        m_order.liftsGuards = m_dialog.guards->isChecked();
        m_dialog.state->showWork(tr("Working out what to run…"), [this] { m_planning.cancel(); });
        m_planning.start(
            [request = m_opened.request, matrix = m_opened.matrix,
             order = m_order](const std::stop_token& token) {
                auto planned = planTrial(request.store, *matrix, request.sources, order, token);
                auto shown = describeTrial(planned);
                return std::pair(std::move(planned), std::move(shown));
            },
            [this](std::pair<PlannedTrial, ShownTrial> made) {
                m_planned = std::move(made.first);
                m_dialog.showPlan(std::move(made.second));
            });
    }

    void write(bool runs)
    {
        m_planned.trial.timeout = static_cast<std::uint64_t>(m_dialog.timeLimit->value());
        m_planned.trial.repeat = static_cast<std::uint64_t>(m_dialog.tries->value());
        m_bench.preferences.set(trialPlaceKey, QFileInfo(folder()).path());
        m_bench.preferences.set(trialPythonKey, m_dialog.python->text().trimmed());
        m_dialog.showBusy(true);
        m_isStopped = false;
        m_writing.start(
            [planned = m_planned, path = toPath(folder())](const std::stop_token&) {
                writeTrial(planned, path);
                return true;
            },
            [this, runs, words = command()](bool) {
                if (runs && !m_isStopped)
                    return m_runner.start(words.front(), words.mid(1));
                m_dialog.showOutcome(tr("Saved as %1. Run it on the machine with the device, and "
                                        "then drop the folder on this window.")
                                         .arg(folder()),
                                     false);
            });
    }

    void stop()
    {
        m_isStopped = true;
        m_runner.terminate();
    }

    void readOutput()
    {
        while (m_runner.canReadLine()) {
            m_lastLine = QString::fromUtf8(m_runner.readLine()).trimmed();
            m_dialog.addOutput(m_lastLine);
        }
    }

    void finish(int status, QProcess::ExitStatus how)
    {
        readOutput();
        if (m_isStopped)
            return m_dialog.showOutcome(tr("Stopped. Running it again goes on from here."), false);
        if (status != 0 || how != QProcess::NormalExit)
            return m_dialog.showOutcome(tr("The trial did not run. %1").arg(m_lastLine), true);
        showVerdictOf(m_bench, *m_dialog.parentWidget(), folder());
        m_dialog.accept();
    }

    Workbench& m_bench;
    TrialDialog& m_dialog;
    /// As they were when the dialog was opened, since the order's cells point into them.
    OpenedResults m_opened;
    TrialOrder m_order;
    PlannedTrial m_planned;
    Job m_planning;
    Job m_writing;
    QProcess m_runner;
    QString m_lastLine;
    bool m_isStopped = false;
};

void openTrialDialog(Workbench& bench, QWidget& parent, const QString& title, TrialOrder order)
{
    if (!bench.opened().sources)
        return Q_EMIT bench.intents.chooseRepository();
    auto* dialog = new TrialDialog(parent.window(), title);
    new TrialFlow(bench, dialog, std::move(order));
    dialog->show();
}

} // namespace

void proveInWindow(Workbench& bench, QWidget& parent, const PatchPreview& patch)
{
    openTrialDialog(bench, parent, QObject::tr("Prove the Patch"),
                    {.kind = TrialKind::Patch, .cells = cellsMeantBy(patch), .diff = patch.diff});
}

void tryWithoutSkips(Workbench& bench, QWidget& parent, const std::vector<CellAddress>& cells)
{
    openTrialDialog(bench, parent, QObject::tr("Try Without the Skips"), {.cells = cells});
}

} // namespace crosshatch
