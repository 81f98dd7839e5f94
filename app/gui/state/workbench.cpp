#include "app/gui/state/workbench.h"

#include "app/gui/state/qt_paths.h"
#include "app/usecases/exports/output_guard.h"
#include "models/files/save_file.h"
#include "models/items/qt_text.h"
#include "models/triage/gap/backend_gap.h"

namespace crosshatch {

Workbench::Workbench()
{
    sourceThread.setMaxThreadCount(1);
    historyThread.setMaxThreadCount(1);
    connect(&preferences, &Preferences::failed, &intents,
            [this](const QString& message) { Q_EMIT intents.warn({message}); });
    connect(&notes, &NoteKeeper::failed, &intents, &Intents::fail);
    connect(&basket, &BasketKeeper::failed, &intents, &Intents::fail);
    connect(&writes, &WriteQueue::failed, &intents, &Intents::fail);
    connect(&causes, &CauseSupply::warned, this, &Workbench::warn);
}

void Workbench::show(OpenedResults opened)
{
    m_opened = std::move(opened);
    notes.open(m_opened);
    basket.open(m_opened);
    causes.open(m_opened);
    Q_EMIT resultsChanged();
    Q_EMIT runsChanged();
}

void Workbench::showRuns(std::vector<RunInfo> runs)
{
    m_opened.runs = std::move(runs);
    Q_EMIT runsChanged();
}

std::uint32_t Workbench::reference() const
{
    const Run& head = m_opened.matrix->head();
    for (const std::string& name :
         {preferences.value("reference").toString().toStdString(), head.facts.referenceBackend}) {
        if (head.column(name))
            return referenceColumn(*m_opened.matrix, name);
    }
    return head.columns.empty() ? 0 : referenceColumn(*m_opened.matrix);
}

void Workbench::setReference(const QString& column)
{
    preferences.set("reference", column);
    Q_EMIT referenceChanged();
}

void Workbench::warn(const std::vector<Diagnostic>& warnings)
{
    if (!warnings.empty())
        Q_EMIT intents.warn(toQt(warnings));
}

void Workbench::save(const QString& path, std::function<std::string()> contents)
{
    const OutputContext context{m_opened.request.store, m_opened.request.sources};
    writes.add(
        [path, context, contents = std::move(contents)](const std::stop_token&) {
            requireSafeOutput(toPath(path), context);
            saveFile(toPath(path), contents());
        },
        [this, path] { Q_EMIT intents.confirm(tr("Saved as %1").arg(path)); });
}

QString comparisonTitle(const OpenRequest& request)
{
    return toQt((request.base.empty() ? "" : request.base + " → ") + request.head);
}

} // namespace crosshatch
