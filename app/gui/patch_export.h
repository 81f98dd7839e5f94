#pragma once

#include "app/workspace/open_results.h"
#include "models/items/job.h"

namespace crosshatch {

class PatchDialog;

/// Keeps a patch dialog's preview in step with its wishes, and saves it. The dialog owns it.
class PatchExport : public QObject {
    Q_OBJECT
public:
    PatchExport(PatchDialog& dialog, const OpenedResults& opened, std::vector<CellAddress> cells);

private:
    void makePreview();
    void save(const QString& path);

    PatchDialog& m_dialog;
    OpenRequest m_request;
    MatrixPtr m_matrix;
    std::vector<CellAddress> m_cells;
    /// The exact bytes, which the preview's text may not keep.
    std::string m_diff;
    Job m_making;
    Job m_saving;
};

} // namespace crosshatch
