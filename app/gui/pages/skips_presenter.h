#pragma once

#include "app/gui/pages/ledger_listing.h"
#include "app/gui/pages/presenter.h"
#include "app/gui/pages/site_lookup.h"

class QCheckBox;

namespace crosshatch {

class SkipsPresenter : public ListPresenter {
    Q_OBJECT
public:
    explicit SkipsPresenter(Workbench& bench);

    bool collect() override;

private:
    void forget() override;
    void refresh() override;
    void showRecord(std::size_t record) override;
    RecordTable records() const override { return m_ledger->table(); }
    void showListing(LedgerListing listing);
    void showSite(const Location& site);
    void selectWantedSite();

    QCheckBox* m_withFolders;
    SiteLookup m_lookup;
    std::optional<LedgerListing> m_ledger;
    std::optional<Location> m_wanted;
    Job m_filling;
};

} // namespace crosshatch
