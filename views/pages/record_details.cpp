#include "views/pages/record_details.h"

#include "views/inspector/site_view.h"
#include "views/parts/highlighters.h"
#include "views/parts/layouts.h"
#include "views/parts/link_row.h"
#include "views/parts/plain_label.h"
#include "views/parts/traceback_view.h"

#include <QTabWidget>

namespace crosshatch {

RecordDetails::RecordDetails(Intents& intents, bool leadsToLedger)
    : m_title(new PlainLabel("title")),
      m_text(new PlainLabel("detail")),
      m_commit(new PlainLabel("commit")),
      m_links(new LinkRow(intents)),
      m_tabs(new QTabWidget),
      m_sites(new SiteView(intents, leadsToLedger)),
      m_traceback(new TracebackView(intents)),
      m_cells(linesViewOf("cells", tr("Cells")))
{
    m_title->setBold();
    m_commit->setHue(Hue::Grey);
    m_sites->setAccessibleName(tr("Code"));
    m_tabs->setDocumentMode(true);
    for (QWidget* part : std::initializer_list<QWidget*>{m_sites, m_traceback, m_cells})
        m_tabs->addTab(tabOf({stretched(part)}), part->accessibleName());
    QSizePolicy keepsRoom = m_tabs->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_tabs->setSizePolicy(keepsRoom);
    setLayout(columnOf({m_title, m_text, m_commit, m_links, stretched(m_tabs)}));
    layout()->setSpacing(4);
    setMinimumWidth(340);
    connect(m_tabs, &QTabWidget::currentChanged, this,
            [this](int tab) { m_chosenTab = m_rearranging ? m_chosenTab : tab; });
    showHeading({}, {});
}

void RecordDetails::showHeading(const QString& title, const QString& text)
{
    m_title->setPlainText(title);
    m_text->setPlainText(text);
    showCommit({}, {});
    showSites({});
    showTraceback({});
    showCells({});
}

void RecordDetails::showCommit(const QString& text, const Origin& origin)
{
    m_commit->setPlainText(text);
    m_links->clear();
    if (origin.certainty == Origin::Certainty::Exact)
        m_links->addCommit(origin.commit);
}

void RecordDetails::showSites(std::vector<ShownSite> sites)
{
    setTabShown(m_sites, !sites.empty());
    m_sites->showSites(std::move(sites));
}

void RecordDetails::showTraceback(const QString& text)
{
    setTabShown(m_traceback, !text.isEmpty());
    m_traceback->showText(text);
}

void RecordDetails::showCells(const QString& lines)
{
    setTabShown(m_cells, !lines.isEmpty());
    m_cells->setPlainText(lines);
}

void RecordDetails::setTabShown(QWidget* part, bool shown)
{
    m_rearranging = true;
    m_tabs->setTabVisible(m_tabs->indexOf(part->parentWidget()), shown);
    int front = -1;
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        if (m_tabs->isTabVisible(tab) && (front < 0 || tab == m_chosenTab))
            front = tab;
    }
    m_tabs->setCurrentIndex(front);
    m_tabs->setVisible(front >= 0);
    m_rearranging = false;
}

} // namespace crosshatch
