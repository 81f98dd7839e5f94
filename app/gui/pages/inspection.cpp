#include "app/gui/pages/inspection.h"

#include "app/usecases/results/load_history.h"
#include "app/usecases/results/stored_runs.h"
#include "models/items/origin_text.h"
#include "models/items/qt_text.h"
#include "models/triage/failures/failure_text.h"
#include "views/inspector/inspector.h"
#include "views/inspector/site_view.h"
#include "views/parts/traceback_view.h"

namespace crosshatch {
namespace {

/// When the cell went red, how flaky it is, and what the imported lists know of it.
QString historySummary(const CellHistory& history)
{
    QStringList lines;
    const auto nameOfRun = [&](std::size_t entry) { return toQt(history.entries[entry].run); };
    if (history.firstRed && history.beforeRed) {
        lines << QObject::tr("Went red in %1, after %2.")
                     .arg(nameOfRun(*history.firstRed), nameOfRun(*history.beforeRed));
        lines.back() += ' '
                        + (history.whyNoSuspects.empty()
                               ? QObject::tr("Between them: %1.")
                                     .arg(countedForUser(history.suspectCount, "commit"))
                               : QObject::tr("The commits between them are not known: %1.")
                                     .arg(toQt(history.whyNoSuspects)));
    } else if (history.firstRed) {
        lines << QObject::tr("Red since its first stored result, in %1.")
                     .arg(nameOfRun(*history.firstRed));
    }
    if (history.unsteady > 0)
        lines << QObject::tr("Flaky in %1 of %2.")
                     .arg(numberForUser(history.unsteady), countedForUser(history.ran, "run"));
    else if (history.ran > 1)
        lines << QObject::tr("No sign of flakiness in %1.").arg(countedForUser(history.ran, "run"));
    for (const std::string& trial : history.trials)
        lines << toQt(trial);
    for (const std::string& known : history.known)
        lines << QObject::tr("Known as %1").arg(toQt(known));
    if (history.entries.size() < 2)
        lines << QObject::tr("No other stored run has this column.");
    return lines.join('\n');
}

/// The runs, newest first, with the commits under suspicion in their place among them.
RecordTable historyRecords(const CellHistory& history)
{
    using enum RecordColumn::Kind;
    RecordTable table{{{QObject::tr("Run"), Text, 20},
                       {QObject::tr("Outcome"), Text, 8},
                       {QObject::tr("Message")}}};
    for (std::size_t number = history.entries.size(); number-- > 0;) {
        const HistoryEntry& entry = history.entries[number];
        const auto place = entry.movedFrom.empty()
                               ? QString()
                               : QObject::tr("(as %1) ").arg(toQt(entry.movedFrom));
        table.records.push_back(
            {toQt(entry.run) + (number == history.current ? QObject::tr(" (head)") : ""),
             toQt(nameOf(entry.outcome)), place + toQt(headlineOf(entry.message))});
        table.records.back()[1].isAlarming = isRed(entry.outcome);
        for (const CommitInfo& commit :
             number == history.firstRed ? history.suspects : std::vector<CommitInfo>())
            table.records.push_back({"↳ " + shortId(commit), QObject::tr("commit"),
                                     toQt(commit.subject + " (" + commit.author + ")")});
    }
    return table;
}

} // namespace

Inspection::Inspection(Workbench& bench, Inspector& inspector)
    : m_bench(bench), m_inspector(inspector), m_lookup(bench, inspector.sites())
{
    connect(&m_attempts, &Job::failed, &inspector.traceback(), &TracebackView::showText);
    connect(&m_causes, &Job::failed, &inspector, &Inspector::showCauseFailure);
    connect(&m_history, &Job::failed, this,
            [this](const QString& message) { m_inspector.showHistory(message, {}); });
    connect(&inspector, &Inspector::historyWanted, this, &Inspection::findHistory);
    connect(&bench.notes, &NoteKeeper::changed, this, &Inspection::showNote);
}

void Inspection::inspect(std::optional<CellAddress> cell)
{
    for (Job* job : {&m_attempts, &m_history, &m_causes})
        job->abandon();
    m_inspector.sites().showSites({});
    m_cell = cell;
    if (!cell)
        return m_inspector.showNothing();
    const OpenedResults& opened = m_bench.opened();
    m_inspector.showCell(*opened.matrix, *cell);
    showNote();
    if (opened.matrix->after(*cell)) {
        m_attempts.start([store = opened.request.store, matrix = opened.matrix, at = *cell](
                             const std::stop_token&) { return loadAttempts(store, *matrix, at); },
                         [this, name = opened.matrix->reported(*cell).name](
                             std::vector<AttemptDetail> attempts) {
                             m_inspector.traceback().showAttempts(std::move(attempts), name);
                         });
    }
    if (opened.sources)
        findCauses();
    else
        m_inspector.askForRepository();
    if (m_inspector.showsHistory())
        findHistory();
}

void Inspection::showNote()
{
    const Note* note = m_cell && m_bench.notes.book() ? m_bench.notes.book()->at(*m_cell) : nullptr;
    m_inspector.showNote(note);
}

void Inspection::findCauses()
{
    m_causes.start(
        [sources = m_bench.opened().sources, matrix = m_bench.opened().matrix,
         at = *m_cell](const std::stop_token& stop) {
            Explanation explanation = sources->explain(*matrix, at, stop);
            throwIfStopped(stop);
            return std::pair(std::move(explanation), sources->takeWarnings());
        },
        [this](const std::pair<Explanation, std::vector<Diagnostic>>& found) {
            m_bench.warn(found.second);
            m_inspector.showCauses(found.first);
        });
}

void Inspection::findHistory()
{
    if (!m_cell)
        return;
    const OpenedResults& opened = m_bench.opened();
    m_history.start(
        [store = opened.request.store, repository = opened.changeSources().head.repository,
         matrix = opened.matrix, at = *m_cell](const std::stop_token& stop) {
            return loadHistories(store, *matrix, {&at, 1}, repository, stop).front();
        },
        [this](const CellHistory& history) {
            m_inspector.showHistory(historySummary(history), historyRecords(history));
        });
}

} // namespace crosshatch
