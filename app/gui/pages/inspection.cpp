#include "app/gui/pages/inspection.h"

#include "app/gui/pages/history_records.h"
#include "app/usecases/results/load_history.h"
#include "app/usecases/results/stored_runs.h"
#include "models/items/cell_text.h"
#include "views/inspector/inspector.h"
#include "views/inspector/site_view.h"

namespace crosshatch {

Inspection::Inspection(Workbench& bench, Inspector& inspector)
    : m_bench(bench), m_inspector(inspector), m_lookup(bench, inspector.sites())
{
    connect(&m_attempts, &Job::failed, &inspector, &Inspector::showAttempts);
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
        m_attempts.start(
            [store = opened.request.store, matrix = opened.matrix, at = *cell](
                const std::stop_token&) { return attemptsText(loadAttempts(store, *matrix, at)); },
            [this](const QString& text) { m_inspector.showAttempts(text); });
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
    m_inspector.showNote(note ? &note->text : nullptr);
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
