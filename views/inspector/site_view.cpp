#include "views/inspector/site_view.h"

#include "models/items/origin_text.h"
#include "models/items/qt_text.h"
#include "views/intents.h"
#include "views/parts/highlighters.h"
#include "views/parts/layouts.h"
#include "views/parts/link_row.h"
#include "views/parts/plain_label.h"
#include "views/parts/source_view.h"

#include <QComboBox>
#include <QDateTime>
#include <QStackedWidget>
#include <QTabBar>

namespace crosshatch {
namespace {

enum SiteTab : std::uint8_t { SourceTab, BlameTab, CommitTab, ScopeTab };

QString commitLine(const CommitInfo& commit)
{
    if (commit.id.empty())
        return SiteView::tr("not committed yet");
    return QStringList{shortId(commit), toQt(commit.date()), toQt(commit.author),
                       toQt(commit.subject)}
        .join("  ");
}

QString scopeChangesAsDiff(const Origin& origin)
{
    QStringList lines;
    for (const ScopeChange& change : origin.scopeChanges) {
        lines << "@@ " + commitLine(change.commit) << "-" + toQt(change.before).replace('\n', "\n-")
              << "+" + toQt(change.after).replace('\n', "\n+") << "";
    }
    return lines.join('\n');
}

} // namespace

SiteView::SiteView(Intents& intents, bool leadsToLedger)
    : m_intents(intents),
      m_leadsToLedger(leadsToLedger),
      m_chooser(new QComboBox),
      m_place(new PlainLabel("place")),
      m_origin(new PlainLabel("origin")),
      m_subject(new PlainLabel("subject")),
      m_links(new LinkRow(intents)),
      m_tabs(withName(new QTabBar, "siteTabs", tr("Views of the site"))),
      m_texts(new QStackedWidget),
      m_source(new SourceView),
      m_diff(diffViewOf("commitDiff", tr("Diff")))
{
    m_chooser->setAccessibleName(tr("Places"));
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_place->setBold();
    m_subject->setHue(Hue::Grey);
    m_tabs->setShape(QTabBar::RoundedSouth);
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    for (const QString& title :
         {tr("Source"), tr("Blame"), tr("Introducing Commit"), tr("Later Changes")})
        m_tabs->addTab(title);
    m_texts->addWidget(m_source);
    m_texts->addWidget(m_diff);
    QBoxLayout* texts = columnOf({stretched(m_texts), m_tabs});
    texts->setSpacing(0);
    setLayout(columnOf({m_chooser, m_place, m_origin, m_subject, m_links, stretched(texts)}));
    layout()->setSpacing(4);
    connect(m_chooser, &QComboBox::activated, this, &SiteView::showCurrentSite);
    connect(m_tabs, &QTabBar::currentChanged, this, &SiteView::showTab);
    showSites({});
}

void SiteView::showSites(std::vector<ShownSite> sites)
{
    m_sites = std::move(sites);
    m_chooser->clear();
    for (const ShownSite& site : m_sites) {
        m_chooser->addItem(tr("%1 (%2 of %3): %4")
                               .arg(site.role, numberForUser(m_chooser->count() + 1),
                                    numberForUser(m_sites.size()), toQt(site.location.place())));
    }
    m_chooser->setVisible(m_sites.size() > 1);
    showCurrentSite();
}

const ShownSite* SiteView::currentSite() const
{
    return m_sites.empty() ? nullptr
                           : &m_sites[static_cast<std::size_t>(m_chooser->currentIndex())];
}

void SiteView::showOrigin(const Origin& origin, const std::vector<Link>& ownLinks)
{
    m_foundOrigin = origin;
    const bool isExact = origin.certainty == Origin::Certainty::Exact;
    m_origin->setPlainText(describeOrigin(origin, currentSite()->location.file->inRepository,
                                          QDateTime::currentSecsSinceEpoch()));
    m_subject->setPlainText(isExact ? "“" + toQt(origin.commit.subject) + "”" : "");
    offerCommands();
    if (isExact)
        m_links->addCommit(origin.commit);
    m_links->addLinks(ownLinks);
    m_tabs->setTabEnabled(CommitTab, isExact);
    m_tabs->setTabEnabled(ScopeTab, !origin.scopeChanges.empty());
    if (m_tabs->currentIndex() >= CommitTab)
        showTab();
}

void SiteView::showOriginFailure(const QString& message)
{
    m_origin->setPlainText(tr("The history cannot be read: %1").arg(message));
}

void SiteView::showBlame(std::uint32_t firstLine, const std::vector<Origin>& lines)
{
    QStringList margins;
    for (const Origin& line : lines) {
        const bool isKnown = line.certainty >= Origin::Certainty::AtOrBefore;
        margins << (!isKnown ? toQt(nameOf(line.certainty))
                             : (line.certainty == Origin::Certainty::Exact ? "" : "≤")
                                   + commitLine(line.commit));
    }
    if (m_tabs->currentIndex() == BlameTab)
        m_source->showMargins(firstLine, margins);
}

void SiteView::showDiff(const QString& diff)
{
    if (m_tabs->currentIndex() == CommitTab)
        m_diff->setPlainText(diff);
}

void SiteView::showCurrentSite()
{
    const ShownSite* site = currentSite();
    const bool hasHistory = site && site->isSite && site->location.file->inRepository;
    m_foundOrigin.reset();
    m_place->setPlainText(site ? toQt(site->location.place()) + "  ·  " + site->description : "");
    m_origin->setPlainText(site && site->isSite ? tr("Looking for the commit…") : "");
    m_subject->setPlainText({});
    m_texts->setVisible(site != nullptr);
    m_tabs->setVisible(hasHistory);
    if (site)
        m_source->showLocation(site->location);
    offerCommands();
    Q_EMIT siteChanged();
    if (hasHistory)
        showTab();
    else
        m_tabs->setCurrentIndex(SourceTab);
}

void SiteView::showTab()
{
    const int tab = m_tabs->currentIndex();
    m_texts->setCurrentWidget(tab <= BlameTab ? m_source : m_diff);
    m_source->showMargins(0, {});
    m_diff->setPlainText(tab == ScopeTab && m_foundOrigin ? scopeChangesAsDiff(*m_foundOrigin)
                                                          : tr("Reading…"));
    if (tab == BlameTab && currentSite()) {
        m_source->showMargins(currentSite()->location.line, {tr("Reading…")});
        Q_EMIT blameWanted(m_source->firstLine(), m_source->lastLine());
    } else if (tab == CommitTab && m_foundOrigin) {
        Q_EMIT diffWanted(*m_foundOrigin);
    }
}

void SiteView::offerCommands()
{
    m_links->clear();
    const ShownSite* site = currentSite();
    if (!site)
        return;
    m_links->addCommand(tr("Open in Editor"),
                        [this, at = site->location] { Q_EMIT m_intents.openInEditor(at); });
    if (m_leadsToLedger && site->isSite)
        m_links->addCommand(tr("Show in Skips"),
                            [this, at = site->location] { Q_EMIT m_intents.showSite(at); });
}

} // namespace crosshatch
