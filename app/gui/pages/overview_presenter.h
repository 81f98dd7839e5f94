#pragma once

#include "app/gui/pages/presenter.h"

namespace crosshatch {

class OverviewPage;

class OverviewPresenter : public Presenter {
    Q_OBJECT
public:
    explicit OverviewPresenter(Workbench& bench);

private:
    void forget() override;
    void refresh() override;

    void showOutcomes();
    void showChanges();
    void showGap();
    void showTrend();
    void showAges();
    void showOperators();
    void openTile(const std::string& op, const std::string& dtype);

    OverviewPage& m_page;
    bool m_awaitsCauses = false;
    Job m_gap;
    Job m_ages;
    Job m_operators;
};

} // namespace crosshatch
