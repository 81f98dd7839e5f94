#include "app/gui/pages/ledger_listing.h"
#include "app/gui/pages/pages.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/suite/gate_devices.h"
#include "views/inspector/site_view.h"

#include <QAction>
#include <QCheckBox>

namespace crosshatch {
namespace {

class SkipsPresenter : public ListPresenter {
public:
    explicit SkipsPresenter(Workbench& bench)
        : ListPresenter(bench, "skips", tr("Skip sites")),
          m_withFolders(new QCheckBox(tr("With the extra sources")))
    {
        m_page.addChoice({}, m_withFolders);
        m_page.list().setEmptyText(tr("These sources skip nothing."));
        offerRemoval();
        connect(m_withFolders, &QCheckBox::toggled, this, &SkipsPresenter::invalidate);
        connect(&bench.intents, &Intents::showSite, this, &SkipsPresenter::showSite);
        connect(&m_filling, &Job::failed, this, [this](const QString& message) {
            m_page.setSummary(
                tr("The reach, age and author of these sites are incomplete: %1").arg(message));
        });
    }

    bool collect() override
    {
        std::vector<Location> sites;
        for (const std::size_t record : m_page.list().selectedRecords())
            sites.push_back(m_ledger->ledger().sites[record].location);
        return collectSites(sites);
    }

private:
    void forget() override
    {
        ListPresenter::forget();
        m_filling.abandon();
        m_ledger.reset();
    }

    void refresh() override
    {
        if (lacksRepository(tr("to list every skip in it, with its age and author")))
            return;
        const bool hasFolders = !m_bench.opened().request.sources.folders.empty();
        m_withFolders->setVisible(hasFolders);
        showWork(tr("Reading the sources…"));
        m_listing.start(
            [opened = m_bench.opened(),
             scope = LedgerScope{{}, hasFolders && m_withFolders->isChecked()}](
                const std::stop_token& stop) {
                return LedgerListing(opened.freshSources(), opened.matrix, scope, stop);
            },
            [this](LedgerListing listing) { showListing(std::move(listing)); });
    }

    void showRecord(std::size_t record) override
    {
        const DeclaredSite& site = m_ledger->ledger().sites[record];
        m_details.showHeading(toQt(site.target.empty() ? site.location.place() : site.target),
                              toQt(site.reason()));
        const auto description = tr("%1, %2 on %3")
                                     .arg(toQt(site.kind.name), toQt(nameOf(site.gate.effect)),
                                          toQt(devicesOf(site.gate)));
        std::vector<ShownSite> places{{tr("The site"), description, site.location}};
        if (site.upstream)
            places.push_back(
                {tr("Upstream"), tr("where the patch is laid"), *site.upstream, false});
        m_details.showSites(std::move(places));
        if (const SiteReach* reach = m_ledger->reachOf(record))
            m_details.showCells(cellLines(*m_bench.opened().matrix, reach->covered));
    }

    CellScope cellsOf(std::size_t record) const override
    {
        const SiteReach* reach = m_ledger->reachOf(record);
        return scopeOf(toQt(m_ledger->ledger().sites[record].location.place()),
                       reach ? reach->covered : std::vector<CellAddress>());
    }

    RecordTable records() const override { return m_ledger->table(); }
    void showListing(LedgerListing listing)
    {
        const bool isFirst = !m_ledger;
        const bool gainsReach = !isFirst && !m_ledger->reachOf(0);
        m_ledger = std::move(listing);
        m_bench.warn(m_ledger->warnings());
        if (isFirst) {
            showRecords(m_ledger->summary());
            selectWantedSite();
        } else {
            m_page.setSummary(m_ledger->summary());
            if (const auto record = m_page.list().currentRecord(); record && gainsReach)
                m_details.showCells(
                    cellLines(*m_bench.opened().matrix, m_ledger->reachOf(*record)->covered));
            m_page.list().updateRecords(records());
        }
        if (m_ledger->isComplete() || m_ledger->ledger().sites.empty())
            return;
        m_filling.start(
            [known = *m_ledger](const std::stop_token& stop) {
                LedgerListing more = known;
                more.advance(stop);
                return more;
            },
            [this](LedgerListing more) { showListing(std::move(more)); });
    }

    void showSite(const Location& site)
    {
        m_wanted = site;
        m_page.clearSearch();
        if (!site.file->inRepository)
            m_withFolders->setChecked(true);
        if (m_ledger)
            selectWantedSite();
    }

    void selectWantedSite()
    {
        const auto wanted = std::exchange(m_wanted, {});
        if (!wanted)
            return;
        if (const auto record = m_ledger->ledger().indexOf(*wanted))
            m_page.list().select(*record);
        else
            Q_EMIT m_bench.intents.confirm(
                tr("%1 is no site of its own in this list.").arg(toQt(wanted->place())));
    }

    QCheckBox* m_withFolders;
    std::optional<LedgerListing> m_ledger;
    std::optional<Location> m_wanted;
    Job m_filling;
};

} // namespace

std::unique_ptr<Presenter> presentSkips(Workbench& bench)
{
    return std::make_unique<SkipsPresenter>(bench);
}

} // namespace crosshatch
