#pragma once

#include "app/gui/state/basket_keeper.h"
#include "app/gui/state/cause_supply.h"
#include "app/gui/state/note_keeper.h"
#include "app/gui/state/preferences.h"
#include "views/cell_actions.h"
#include "views/intents.h"

namespace crosshatch {

/// What the window has open, which all its pages share.
class Workbench : public QObject {
    Q_OBJECT
public:
    Workbench();

    const OpenedResults& opened() const { return m_opened; }
    void show(OpenedResults opened);
    void showRuns(std::vector<RunInfo> runs);
    /// The column that gaps are measured against. There must be a matrix.
    std::uint32_t reference() const;
    void setReference(const QString& column);
    void warn(const std::vector<Diagnostic>& warnings);
    /// Makes the contents and writes the file in the background, and then says so.
    void save(const QString& path, std::function<std::string()> contents);

    Preferences preferences;
    Intents intents;
    CellActions cellActions;
    NoteKeeper notes;
    BasketKeeper basket;
    CauseSupply causes;
    /// For saved files and changes to runs.
    WriteQueue writes;
    /// The opened Sources are asked on these about what the user is looking at. Their history has a
    /// thread of its own, so that a cause never waits for the origin of the one before.
    QThreadPool sourceThread;
    QThreadPool historyThread;

Q_SIGNALS:
    void resultsChanged();
    /// Also when the results change.
    void runsChanged();
    void referenceChanged();
    /// The basket has what the patch is for.
    void patchWanted(crosshatch::PatchAction action);

private:
    OpenedResults m_opened;
};

/// "base → head", or the head alone.
QString comparisonTitle(const OpenRequest& request);

} // namespace crosshatch
