#pragma once

#include "app/gui/state/workbench.h"

namespace crosshatch {

class SiteView;

/// Answers a site view's questions about history, ahead of whatever else is being read.
class SiteLookup : public QObject {
    Q_OBJECT
public:
    SiteLookup(Workbench& bench, SiteView& view);

private:
    void findOrigin();
    void findBlame(std::uint32_t firstLine, std::uint32_t lastLine);
    void findDiff(const Origin& origin);

    Workbench& m_bench;
    SiteView& m_view;
    Job m_origin{&m_bench.historyThread};
    Job m_blame{&m_bench.historyThread};
    Job m_diff{&m_bench.historyThread};
};

} // namespace crosshatch
