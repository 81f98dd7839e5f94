#pragma once

#include "app/gui/pages/site_lookup.h"

namespace crosshatch {

class Inspector;

/// Fills an inspector, reading the store, the sources and their history in the background.
class Inspection : public QObject {
    Q_OBJECT
public:
    Inspection(Workbench& bench, Inspector& inspector);

    /// The cell is one of the open matrix.
    void inspect(std::optional<CellAddress> cell);

private:
    void showNote();
    void findCauses();
    void findHistory();

    Workbench& m_bench;
    Inspector& m_inspector;
    SiteLookup m_lookup;
    std::optional<CellAddress> m_cell;
    Job m_attempts;
    Job m_history;
    Job m_causes{&m_bench.sourceThread};
};

} // namespace crosshatch
