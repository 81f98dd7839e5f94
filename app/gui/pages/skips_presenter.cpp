#include "app/gui/pages/pages.h"
#include "app/gui/pages/site_rows.h"
#include "app/gui/trials/evidence_column.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "views/inspector/site_view.h"
#include "views/parts/column_picker.h"
#include "views/parts/layouts.h"

#include <QCheckBox>

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <utility>

namespace crosshatch {
namespace {

class SkipsPresenter : public ListPresenter {
public:
    explicit SkipsPresenter(Workbench& bench)
        : ListPresenter(bench, "skips", tr("Skip sites")),
          m_withFolders(new QCheckBox(tr("With the extra sources"))),
          m_shown(addFilter("shownSites", tr("Sites"), new QComboBox)),
          m_device(addFilter("siteDevice", tr("Device"), new ColumnPicker)),
          m_mode(addFilter("siteMode", tr("Mode"), new QComboBox)),
          m_kind(addFilter("siteKind", tr("Kind"), new QComboBox)),
          m_age(addFilter("siteAge", tr("Age"), new QComboBox)),
          m_grouping(addFilter("siteGrouping", tr("Group by"), new QComboBox))
    {
        m_shown->addItems({tr("That act in this run"), tr("All in the sources")});
        for (const auto& [title, days] : {std::pair(tr("Any"), 0),
                                          {tr("Under 30 days"), -30},
                                          {tr("Over 6 months"), 180},
                                          {tr("Over a year"), 365},
                                          {tr("Over 2 years"), 730}})
            m_age->addItem(title, days);
        m_grouping->addItems({tr("Nothing"), tr("Reason"), tr("File")});
        m_page.addChoice({}, m_withFolders);
        m_page.addButton(bench.cellActions.tryWithout);
        offerRemoval();
        connect(m_withFolders, &QCheckBox::toggled, this, &SkipsPresenter::invalidate);
        connect(&bench.intents, &Intents::showSite, this, &SkipsPresenter::showSite);
        connect(&m_dating, &Job::failed, this, [this](const QString& message) {
            m_page.setSummary(
                tr("The ages and authors of these sites are incomplete: %1").arg(message));
        });
    }

    bool collect() override
    {
        std::vector<Location> sites;
        for (const std::size_t record : m_page.list().selectedRecords()) {
            for (const std::size_t site : m_listed.rows[record].sites)
                sites.push_back(m_ledger->ledger().sites[site].location);
        }
        return collectSites(sites);
    }

private:
    template <typename Chooser>
    Chooser* addFilter(const char* name, const QString& label, Chooser* chooser)
    {
        chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_page.addFilter(label, withName(chooser, name));
        connect(chooser, &QComboBox::activated, this, &SkipsPresenter::listChosen);
        return chooser;
    }

    void forget() override
    {
        ListPresenter::forget();
        m_dating.abandon();
        m_choosing.abandon();
        m_ledger.reset();
        m_listed = {};
    }

    void refresh() override
    {
        if (lacksRepository(tr("to list every skip in it, with its age and author")))
            return;
        const bool hasFolders = !m_bench.opened().request.sources.folders.empty();
        m_withFolders->setVisible(hasFolders);
        showWork(tr("Finding the sites that act in this run…"));
        m_listing.start(
            [opened = m_bench.opened(),
             scope = LedgerScope{{}, hasFolders && m_withFolders->isChecked()}](
                const std::stop_token& stop) {
                return LedgerListing(opened.freshSources(), *opened.matrix, scope, stop);
            },
            [this](LedgerListing listing) {
                m_ledger = std::move(listing);
                m_bench.warn(m_ledger->warnings());
                offerChoices();
                listChosen();
            });
    }

    void offerChoices()
    {
        std::set<std::string_view> modes;
        std::set<std::string_view> kinds;
        for (std::size_t at = 0; const DeclaredSite& site : m_ledger->ledger().sites) {
            const auto& own = m_ledger->entry(at++).modes;
            modes.insert(own.begin(), own.end());
            kinds.insert(site.kind.name);
        }
        const auto offer = [](QComboBox& chooser, const QStringList& first,
                              const std::set<std::string_view>& values) {
            const auto before = chooser.currentText();
            chooser.clear();
            chooser.addItems(first);
            for (const auto value : values)
                chooser.addItem(toQt(value), toQt(value));
            chooser.setCurrentText(before);
            chooser.setEnabled(!values.empty());
        };
        offer(*m_mode, {tr("Any"), tr("None")}, modes);
        offer(*m_kind, {tr("Any")}, kinds);
        m_device->offer(*m_bench.opened().matrix, tr("All"));
    }

    SiteChoice choice() const
    {
        return {m_shown->currentIndex() == 0,
                m_device->chosen().empty() ? std::nullopt : std::optional(m_device->chosenIndex()),
                m_mode->currentIndex() == 0
                    ? std::nullopt
                    : std::optional(m_mode->currentData().toString().toStdString()),
                m_kind->currentData().toString().toStdString(),
                m_age->currentData().toInt(),
                static_cast<SiteChoice::Grouping>(m_grouping->currentIndex())};
    }

    void listChosen()
    {
        if (!m_ledger)
            return;
        const auto wanted = placeOfWantedSite();
        const SiteChoice chosen = choice();
        m_choosing.start(
            [listing = *m_ledger, matrix = m_bench.opened().matrix,
             evidence = m_bench.opened().evidence, chosen](const std::stop_token&) {
                SiteRows listed = listSites(listing, *matrix, chosen);
                addEvidenceColumn(listed.table, evidence, listing.ledger(),
                                  [&](std::size_t row) { return listed.rows[row].sites; });
                return listed;
            },
            [this, wanted](SiteRows listed) { showListed(std::move(listed), wanted); });
        if (m_dating.isRunning() || m_ledger->percentDated(chosen.onlyActing) == 100)
            return;
        m_dating.start(
            [known = *m_ledger, onlyActing = chosen.onlyActing](const std::stop_token& stop) {
                LedgerListing more = known;
                more.dateMore(onlyActing, stop);
                return more;
            },
            [this](LedgerListing more) {
                m_ledger = std::move(more);
                m_bench.warn(m_ledger->warnings());
                listChosen();
            });
    }

    void showListed(SiteRows listed, std::optional<std::size_t> wanted)
    {
        const bool isSame = m_page.state().showsContent() && listed.rows == m_listed.rows;
        m_listed = std::move(listed);
        m_page.list().setEmptyText(
            m_ledger->ledger().sites.empty()
                ? tr("These sources skip nothing.")
                : tr("No site fits these choices. Widen them, or list all sites in the sources."));
        if (isSame) {
            m_page.setSummary(summary());
            m_page.list().updateRecords(records());
        } else {
            showRecords(summary());
        }
        const auto row = std::ranges::find_if(
            m_listed.rows, [&](const SiteRow& one) { return one.sites.front() == wanted; });
        if (row != m_listed.rows.end())
            m_page.list().select(static_cast<std::size_t>(row - m_listed.rows.begin()));
        if (wanted)
            m_wanted.reset();
    }

    QString summary() const
    {
        const auto dated = m_ledger->percentDated(choice().onlyActing);
        return tr("%1 of the %2 in %3, the widest first. ")
                   .arg(numberForUser(m_listed.siteCount),
                        countedForUser(m_ledger->ledger().sites.size(), "site"),
                        toQt(m_ledger->revisionLabel()))
               + (dated < 100 ? tr("Finding their commits: %1%…").arg(dated)
                  : m_device->chosen().empty()
                      ? tr("A site's reach is the cells of the head that it covers.")
                      : tr("A site's reach is the cells of %1 that it covers.")
                            .arg(m_device->currentText()));
    }

    void showRecord(std::size_t record) override
    {
        constexpr std::size_t mostPlaces = 200;
        const SiteRow& row = m_listed.rows[record];
        const auto& all = m_ledger->ledger().sites;
        const DeclaredSite& first = all[row.sites.front()];
        const auto trial = toQt(m_bench.opened().evidence.of(first.location));
        if (row.sites.size() > 1)
            m_details.showHeading(row.title, countedForUser(row.sites.size(), "site") + ", "
                                                 + countedForUser(row.cells.size(), "cell"));
        else
            m_details.showHeading(
                toQt(first.target.empty() ? first.location.place() : first.target),
                (m_ledger->entry(row.sites.front()).reason
                 + (trial.isEmpty() ? "" : tr("\nIn a trial: %1").arg(trial)))
                    .trimmed());
        std::vector<ShownSite> places;
        for (const std::size_t at :
             std::span(row.sites).first(std::min(row.sites.size(), mostPlaces))) {
            const DeclaredSite& site = all[at];
            places.push_back({tr("The site"),
                              tr("%1, %2 on %3")
                                  .arg(toQt(site.kind.name), toQt(nameOf(site.gate.effect)),
                                       m_ledger->entry(at).scope),
                              site.location});
            if (site.upstream)
                places.push_back(
                    {tr("Upstream"), tr("where the patch is laid"), *site.upstream, false});
        }
        m_details.showSites(std::move(places));
        m_details.showCells(cellLines(*m_bench.opened().matrix, row.cells));
    }

    CellScope cellsOf(std::size_t record) const override
    {
        return scopeOf(m_listed.rows[record].title, m_listed.rows[record].cells);
    }

    RecordTable records() const override { return m_listed.table; }

    void showSite(const Location& site)
    {
        m_wanted = site;
        m_page.clearSearch();
        if (!site.file->inRepository)
            m_withFolders->setChecked(true);
        listChosen();
    }

    /// Its index in the ledger. The choices are widened so that it is listed.
    std::optional<std::size_t> placeOfWantedSite()
    {
        const auto site = m_wanted ? m_ledger->ledger().indexOf(*m_wanted) : std::nullopt;
        if (m_wanted && !site) {
            Q_EMIT m_bench.intents.confirm(
                tr("%1 is no site of its own in this list.").arg(toQt(m_wanted->place())));
            m_wanted.reset();
        }
        if (!site)
            return std::nullopt;
        for (QComboBox* chooser :
             std::initializer_list<QComboBox*>{m_device, m_mode, m_kind, m_age, m_grouping})
            chooser->setCurrentIndex(0);
        if (m_ledger->entry(*site).reach.covered.empty())
            m_shown->setCurrentIndex(1);
        return site;
    }

    QCheckBox* m_withFolders;
    QComboBox* m_shown;
    ColumnPicker* m_device;
    QComboBox* m_mode;
    QComboBox* m_kind;
    QComboBox* m_age;
    QComboBox* m_grouping;
    std::optional<LedgerListing> m_ledger;
    SiteRows m_listed;
    std::optional<Location> m_wanted;
    Job m_choosing;
    Job m_dating;
};

} // namespace

std::unique_ptr<Presenter> presentSkips(Workbench& bench)
{
    return std::make_unique<SkipsPresenter>(bench);
}

} // namespace crosshatch
