#include "app/gui/pages/site_lookup.h"

#include "models/items/qt_text.h"
#include "views/inspector/site_view.h"

namespace crosshatch {

SiteLookup::SiteLookup(Workbench& bench, SiteView& view) : m_bench(bench), m_view(view)
{
    connect(&view, &SiteView::siteChanged, this, &SiteLookup::findOrigin);
    connect(&view, &SiteView::blameWanted, this, &SiteLookup::findBlame);
    connect(&view, &SiteView::diffWanted, this, &SiteLookup::findDiff);
    for (const Job* job : {&m_origin, &m_blame, &m_diff})
        connect(job, &Job::failed, &view, &SiteView::showOriginFailure);
}

void SiteLookup::findOrigin()
{
    for (Job* job : {&m_origin, &m_blame, &m_diff})
        job->abandon();
    const ShownSite* site = m_view.currentSite();
    if (!site || !site->isSite || !m_bench.opened().sources)
        return;
    m_origin.start(
        [sources = m_bench.opened().sources, place = site->location](const std::stop_token& stop) {
            return std::pair(sources->originsOf({&place, 1}, stop).front(),
                             sources->linksOf(place));
        },
        [this](const std::pair<Origin, std::vector<Link>>& found) {
            m_view.showOrigin(found.first, found.second);
        });
}

void SiteLookup::findBlame(std::uint32_t firstLine, std::uint32_t lastLine)
{
    m_blame.start(
        [=, sources = m_bench.opened().sources,
         file = m_view.currentSite()->location.file](const std::stop_token& stop) {
            return sources->blame(*file, firstLine, lastLine, stop);
        },
        [this, firstLine](const std::vector<Origin>& lines) {
            m_view.showBlame(firstLine, lines);
        });
}

void SiteLookup::findDiff(const Origin& origin)
{
    m_diff.start([sources = m_bench.opened().sources, origin](
                     const std::stop_token&) { return toQt(sources->introducingDiff(origin)); },
                 [this](const QString& diff) { m_view.showDiff(diff); });
}

} // namespace crosshatch
