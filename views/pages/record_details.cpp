#include "views/pages/record_details.h"

#include "models/items/origin_text.h"
#include "models/items/qt_text.h"
#include "views/inspector/site_view.h"
#include "views/parts/highlighters.h"
#include "views/parts/layouts.h"
#include "views/parts/link_row.h"
#include "views/parts/plain_label.h"

#include <QPlainTextEdit>
#include <QTabWidget>

namespace crosshatch {

RecordDetails::RecordDetails(Intents& intents, bool leadsToLedger)
    : m_title(new PlainLabel("title")),
      m_text(new PlainLabel("detail")),
      m_commit(new PlainLabel("commit")),
      m_links(new LinkRow(intents)),
      m_tabs(new QTabWidget),
      m_sites(new SiteView(intents, leadsToLedger)),
      m_traceback(new QPlainTextEdit),
      m_cells(new QPlainTextEdit)
{
    m_title->setBold();
    m_commit->setHue(Hue::Grey);
    m_traceback->setObjectName("traceback");
    m_cells->setObjectName("cells");
    showAsTraceback(*m_traceback);
    showAsPlainLines(*m_cells);
    m_tabs->setDocumentMode(true);
    for (const auto& [part, title] : {std::pair<QWidget*, QString>(m_sites, tr("Code")),
                                      {m_traceback, tr("Traceback")},
                                      {m_cells, tr("Cells")}}) {
        part->setAccessibleName(title);
        m_tabs->addTab(tabOf({stretched(part)}), title);
    }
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
    showCommit({});
    showSites({});
    showTraceback({});
    showCells({});
}

void RecordDetails::showCommit(const Origin& origin, bool isOnlyLikely)
{
    const CommitInfo& commit = origin.commit;
    const bool isExact = origin.certainty == Origin::Certainty::Exact;
    m_commit->setPlainText(isExact ? (isOnlyLikely ? tr("Likely caused by %1 of %2 on %3: “%4”")
                                                   : tr("Caused by %1 of %2 on %3: “%4”"))
                                         .arg(shortId(commit), toQt(commit.author),
                                              toQt(commit.date()), toQt(commit.subject))
                           : origin.certainty == Origin::Certainty::NoHistory
                               ? QString()
                               : describeOrigin(origin, true, 0));
    m_links->clear();
    if (isExact)
        m_links->addCommit(commit);
}

void RecordDetails::showSites(std::vector<ShownSite> sites)
{
    setTabShown(m_sites, !sites.empty());
    m_sites->showSites(std::move(sites));
}

void RecordDetails::showTraceback(const QString& text)
{
    setTabShown(m_traceback, !text.isEmpty());
    m_traceback->setPlainText(text);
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
