#pragma once

#include "app/workspace/open_results.h"
#include "models/items/job.h"

#include <QThreadPool>

namespace crosshatch {

class Inspector;

/// Fills an inspector, reading the store, the sources and their history in the background.
class Inspection : public QObject {
    Q_OBJECT
public:
    explicit Inspection(Inspector& inspector);

    void inspect(const OpenedResults& opened, std::optional<CellAddress> cell);

Q_SIGNALS:
    void warned(const std::vector<crosshatch::Diagnostic>& warnings);

private:
    void findCauses(const OpenedResults& opened, CellAddress at);
    void findOrigins(std::shared_ptr<Sources> sources, Explanation explanation);

    Inspector& m_inspector;
    /// One thread, because Sources is not to be shared. It outlives the jobs that stop its work.
    QThreadPool m_sourceThread;
    Job m_attempts;
    Job m_causes{&m_sourceThread};
    Job m_origins{&m_sourceThread};
};

} // namespace crosshatch
