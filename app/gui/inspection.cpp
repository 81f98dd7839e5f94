#include "app/gui/inspection.h"

#include "app/workspace/stored_runs.h"
#include "models/items/qt_text.h"
#include "views/cause_view.h"
#include "views/inspector.h"

namespace crosshatch {

Inspection::Inspection(Inspector& inspector) : m_inspector(inspector)
{
    m_sourceThread.setMaxThreadCount(1);
    connect(&m_attempts, &Job::failed, &inspector, &Inspector::showNote);
    connect(&m_causes, &Job::failed, &inspector, &Inspector::showNote);
    connect(&m_origins, &Job::failed, this,
            [this](const QString& message) { m_inspector.causes().showOriginFailure(message); });
}

void Inspection::inspect(const OpenedResults& opened, std::optional<CellAddress> cell)
{
    for (Job* job : {&m_attempts, &m_causes, &m_origins})
        job->abandon();
    if (!cell)
        return m_inspector.showNothing();
    m_inspector.showCell(*opened.matrix, *cell);

    const Outcome outcome = opened.matrix->after(*cell).outcome;
    if (hasCause(outcome) && opened.sources) {
        findCauses(opened, *cell);
    } else if (hasCause(outcome)) {
        m_inspector.askForRepository();
    } else if (outcome != Outcome::Absent) {
        m_attempts.start([store = opened.request.store, matrix = opened.matrix, at = *cell](
                             const std::stop_token&) { return loadAttempts(store, *matrix, at); },
                         [this](const std::vector<AttemptDetail>& attempts) {
                             m_inspector.showAttempts(attempts);
                         });
    }
}

void Inspection::findCauses(const OpenedResults& opened, CellAddress at)
{
    m_causes.start(
        [sources = opened.sources, matrix = opened.matrix, at](const std::stop_token& stop) {
            Explanation explanation = sources->explain(*matrix, at, stop);
            throwIfStopped(stop);
            return std::pair(std::move(explanation), sources->takeWarnings());
        },
        [this, sources = opened.sources](std::pair<Explanation, std::vector<Diagnostic>> found) {
            auto [explanation, warnings] = std::move(found);
            if (!warnings.empty())
                Q_EMIT warned(warnings);
            if (explanation.causes.empty())
                return m_inspector.showNote(
                    tr("Not resolved: %1.").arg(toQt(explanation.unresolved)));
            m_inspector.causes().showCauses(explanation.causes);
            findOrigins(sources, std::move(explanation));
        });
}

void Inspection::findOrigins(std::shared_ptr<Sources> sources, Explanation explanation)
{
    m_origins.start(
        [sources = std::move(sources),
         explanation = std::move(explanation)](const std::stop_token& stop) {
            Explanation completed = explanation;
            sources->addOrigins(completed, stop);
            return completed.causes;
        },
        [this](std::vector<Cause> causes) { m_inspector.causes().showOrigins(std::move(causes)); });
}

} // namespace crosshatch
