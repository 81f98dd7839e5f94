#include "app/gui/patch_export.h"

#include "app/gui/qt_paths.h"
#include "app/workspace/make_patch.h"
#include "app/workspace/save_file.h"
#include "models/items/qt_text.h"
#include "views/patch_dialog.h"

namespace crosshatch {
namespace {

QString summaryOf(const Patch& patch)
{
    const auto selected = countedForUser(patch.redCells, "red cell");
    if (patch.silencedCells == patch.redCells)
        return PatchExport::tr("Covers %1.").arg(selected);
    return PatchExport::tr("Covers %1 of %2.").arg(numberForUser(patch.silencedCells), selected);
}

} // namespace

PatchExport::PatchExport(PatchDialog& dialog, const OpenedResults& opened,
                         std::vector<CellAddress> cells)
    : QObject(&dialog),
      m_dialog(dialog),
      m_request(opened.request),
      m_matrix(opened.matrix),
      m_cells(std::move(cells))
{
    connect(&dialog, &PatchDialog::wishesChanged, this, &PatchExport::makePreview);
    connect(&dialog, &PatchDialog::saveWanted, this, &PatchExport::save);
    for (Job* job : {&m_making, &m_saving})
        connect(job, &Job::failed, &dialog, &PatchDialog::showFailure);
    makePreview();
}

void PatchExport::makePreview()
{
    const PatchRequest wanted{m_dialog.effect(), m_cells, m_dialog.reason().toStdString()};
    m_making.start(
        [request = m_request, matrix = m_matrix, wanted](const std::stop_token& stop) {
            // Read afresh: the working tree may have changed since the inspector saw it.
            Sources sources(request.sources, matrix->head().info.commit);
            Patch patch = makePatch(request.store, *matrix, sources, wanted, stop);
            std::ranges::move(sources.takeWarnings(), std::back_inserter(patch.warnings));
            return patch;
        },
        [this](Patch patch) {
            m_dialog.showPatch(toQt(patch.diff), summaryOf(patch), toQt(patch.warnings));
            m_diff = std::move(patch.diff);
        });
}

void PatchExport::save(const QString& path)
{
    m_saving.start(
        [path, diff = m_diff](const std::stop_token&) {
            saveFile(toPath(path), diff);
            return path;
        },
        [this](const QString& saved) { m_dialog.showSaved(saved); });
}

} // namespace crosshatch
