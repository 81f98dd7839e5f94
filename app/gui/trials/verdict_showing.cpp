#include "app/gui/trials/verdict_showing.h"

#include "app/gui/state/qt_paths.h"
#include "app/usecases/trial/judge_trial.h"
#include "app/usecases/trial/trial_folder.h"
#include "models/domain/text.h"
#include "models/items/qt_text.h"
#include "views/dialogs/questions.h"
#include "views/dialogs/verdict_dialog.h"

#include <QDir>

#include <algorithm>
#include <numeric>

namespace crosshatch {
namespace {

using SharedVerdict = std::shared_ptr<const JudgedTrial>;

QString detailOfVerdict(const TrialCell& cell, const CellVerdict& own)
{
    QStringList lines{QObject::tr("%1 on %2").arg(toQt(cell.nodeId()), toQt(cell.key.column))};
    if (own.tries > 0)
        lines << QObject::tr("With the edits: %1. Without them: %2. In the run: %3.")
                     .arg(toQt(own.with),
                          own.without.empty() ? QObject::tr("not tried") : toQt(own.without),
                          toQt(nameOf(cell.before)));
    for (const LiftedSite& site : cell.sites)
        lines << QObject::tr("Lifted: %1:%2").arg(toQt(site.path), QString::number(site.line));
    if (!own.detail.empty())
        lines << toQt(own.detail);
    return lines.join('\n');
}

ShownVerdict describeVerdict(const JudgedTrial& judged)
{
    const Trial& trial = judged.trial;
    const TrialVerdict& verdict = judged.verdict;
    const bool isLift = trial.kind == TrialKind::Lift;
    using enum RecordColumn::Kind;
    ShownVerdict shown{toQt(conclusionOf(trial, verdict)),
                       !verdict.holds                                   ? Hue::Red
                       : isLift && verdict.count(Judgement::Freed) == 0 ? Hue::Grey
                                                                        : Hue::Green,
                       QObject::tr("Run %1 at %2. %3")
                           .arg(toQt(trial.run),
                                trial.commit.empty() ? QObject::tr("its working tree")
                                                     : toQt(trial.commit.substr(0, 10)),
                                toQt(joined(judged.results.machines, "; "))),
                       {{{QObject::tr("Verdict"), Text, 10},
                         {QObject::tr("Test"), Path},
                         {QObject::tr("Device"), Text, 9},
                         {QObject::tr("Expected"), Text, 9},
                         {QObject::tr("Actual"), Text, 8},
                         {QObject::tr("Detail")}}},
                       {},
                       toQt(judged.results.warnings)};
    // What a lift has won comes first, and what speaks against a patch.
    std::vector<std::size_t> order(trial.cells.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t at) {
        return std::pair(verdict.cells[at].objects == isLift, verdict.cells[at].judgement);
    });
    for (const std::size_t at : order) {
        const TrialCell& cell = trial.cells[at];
        const CellVerdict& own = verdict.cells[at];
        shown.cells.records.push_back({toQt(nameOf(own.judgement)), toQt(cell.nodeId()),
                                       toQt(cell.key.column), toQt(cell.expectation()),
                                       toQt(own.with), toQt(own.detail)});
        shown.cells.records.back().front().isAlarming = own.objects;
        shown.details << detailOfVerdict(cell, own);
    }
    return shown;
}

/// One that ends with its owner.
Job& jobOwnedBy(QObject& owner)
{
    auto* job = new Job;
    job->setParent(&owner);
    return *job;
}

void offerFreeingPatch(Workbench& bench, VerdictDialog& dialog, const SharedVerdict& judged)
{
    if (!bench.opened().sources)
        return dialog.showPatch(
            QObject::tr("For the patch that frees what passed, choose the "
                        "repository of these tests, and open the trial again."));
    dialog.showPatch(QObject::tr("Writing the patch that frees what passed…"));
    Job& job = jobOwnedBy(dialog);
    QObject::connect(&job, &Job::failed, &dialog, [&dialog](const QString& message) {
        dialog.showPatch(QObject::tr("No patch was written: %1").arg(message));
    });
    OpenRequest request = bench.opened().request;
    // It was chosen for the run that is open, which may be another.
    request.sources.revision.clear();
    job.start(
        [request, judged](const std::stop_token& stop) {
            return freeingPatchOf(request.store, *judged, request.sources, stop);
        },
        [&bench, &dialog](const FreeingPatch& patch) {
            dialog.addWarnings(toQt(patch.warnings));
            dialog.showPatch(QObject::tr("The patch frees %1, and its message gives the evidence.")
                                 .arg(countedForUser(patch.cells, "cell")),
                             toQt(patch.mail));
            QObject::connect(&dialog, &VerdictDialog::saveWanted, &dialog,
                             [&bench, &dialog, mail = patch.mail] {
                                 askWhereToSave(&dialog, QObject::tr("Save Patch"), "prune",
                                                QObject::tr("Patch (*.patch)"),
                                                [&bench, mail](const QString& path) {
                                                    bench.save(path, [mail] { return mail; });
                                                });
                             });
        });
}

void keepInOpenStore(Workbench& bench, const SharedVerdict& judged)
{
    if (!bench.opened().matrix)
        return;
    bench.writes.add([store = bench.opened().request.store,
                      judged](const std::stop_token& stop) { keepVerdict(store, *judged, stop); },
                     // The pages that show evidence read it with the results.
                     [&bench] { Q_EMIT bench.intents.reload(); });
}

} // namespace

void showVerdictOf(Workbench& bench, QWidget& parent, const QString& folder)
{
    Job& job = jobOwnedBy(bench);
    QObject::connect(&job, &Job::failed, &bench.intents, &Intents::fail);
    QObject::connect(&job, &Job::ended, &job, &QObject::deleteLater);
    job.start(
        [path = toPath(folder)](const std::stop_token&) {
            auto judged = std::make_shared<const JudgedTrial>(judgeTrialFolder(path));
            return std::pair(judged, describeVerdict(*judged));
        },
        [&bench, window = parent.window(), folder](std::pair<SharedVerdict, ShownVerdict> found) {
            const SharedVerdict& judged = found.first;
            auto* dialog =
                new VerdictDialog(window, QObject::tr("Verdict of %1").arg(QDir(folder).dirName()),
                                  std::move(found.second));
            if (judged->trial.kind == TrialKind::Lift
                && judged->verdict.count(Judgement::Freed) > 0)
                offerFreeingPatch(bench, *dialog, judged);
            keepInOpenStore(bench, judged);
            dialog->show();
        });
}

QStringList showVerdictsAmong(Workbench& bench, QWidget& parent, QStringList paths)
{
    paths.removeIf([&](const QString& path) {
        const bool isTrial = isTrialFolder(toPath(path));
        if (isTrial)
            showVerdictOf(bench, parent, path);
        return isTrial;
    });
    return paths;
}

} // namespace crosshatch
