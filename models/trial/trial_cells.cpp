#include "models/trial/trial_cells.h"

#include "models/suite/dialect.h"
#include "models/suite/rerunning.h"
#include "models/triage/cell_keys.h"
#include "models/triage/failures/failure_text.h"

namespace crosshatch {

bool TrialCells::canRun(CellAddress at)
{
    return m_matrix.after(at) && !pathOf(m_matrix.nameForm(at)->file).empty();
}

TrialCell TrialCells::cellAt(CellAddress at, TrialRole role)
{
    const auto [nameForm, name] = m_matrix.reported(at);
    TrialCell cell{keyOf(m_matrix, at), nameForm->file, nameForm->className, name,
                   pathOf(nameForm->file)};
    if (cell.path.ends_with("/" + cell.file))
        cell.start = cell.path.substr(0, cell.path.size() - cell.file.size() - 1);
    for (const Rerunning* rules : partsOfDialects<&Dialect::rerunning>()) {
        if (rules->environment)
            cell.environment += rules->environment(cell.key.column, *nameForm);
    }
    cell.namesDevice = !nameForm->device.empty() || nameForm->parameter;
    cell.role = role;
    cell.before = m_matrix.after(at).outcome;
    cell.message = headlineOf(m_matrix.message(at));
    return cell;
}

const std::string& TrialCells::pathOf(const std::string& reportedFile)
{
    const auto [entry, isNew] = m_paths.try_emplace(reportedFile);
    if (const auto file = isNew ? m_index.findFile(reportedFile) : nullptr;
        file && file->inRepository && file->path.ends_with(".py"))
        entry->second = file->path;
    return entry->second;
}

} // namespace crosshatch
