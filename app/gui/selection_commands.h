#pragma once

#include "app/gui/state/workbench.h"

namespace crosshatch {

class Navigator;

/// Carries out the cell actions on what is selected on the page in front.
class SelectionCommands : public QObject {
    Q_OBJECT
public:
    SelectionCommands(Workbench& bench, Navigator& navigator);

    /// They are also disabled while the page is hidden, as it is behind an import.
    void enable();

private:
    using TextOfCells = std::function<std::string(const Matrix&, std::span<const CellAddress>)>;

    void whenTriggered(QAction* action, const std::function<void(const CellScope&)>& act);
    void copyOn(QAction* action, const QString& what, const TextOfCells& textOf);
    void editNote(const CellScope& scope);
    void patchRedCells(const CellScope& scope, PatchAction action);

    Workbench& m_bench;
    Navigator& m_navigator;
    Job m_copying;
};

} // namespace crosshatch
