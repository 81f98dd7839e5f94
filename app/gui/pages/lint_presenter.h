#pragma once

#include "app/gui/pages/presenter.h"
#include "app/gui/pages/site_lookup.h"
#include "models/lint/lint_sites.h"

namespace crosshatch {

class LintPresenter : public ListPresenter {
    Q_OBJECT
public:
    explicit LintPresenter(Workbench& bench);

    bool collect() override;

private:
    void forget() override;
    void refresh() override;
    void showRecord(std::size_t record) override;
    RecordTable records() const override;

    SiteLookup m_lookup;
    LintReport m_report;
};

} // namespace crosshatch
