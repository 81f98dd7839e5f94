#pragma once

#include "app/gui/pages/presenter.h"
#include "models/triage/failures/clusters.h"

namespace crosshatch {

class ColumnPicker;

class ClustersPresenter : public ListPresenter {
    Q_OBJECT
public:
    explicit ClustersPresenter(Workbench& bench);

private:
    void forget() override;
    void refresh() override;
    void showRecord(std::size_t record) override;
    void showClusters(std::vector<Cluster> clusters);
    RecordTable records() const override;

    ColumnPicker* m_device;
    std::vector<Cluster> m_clusters;
};

} // namespace crosshatch
