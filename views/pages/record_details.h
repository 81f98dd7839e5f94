#pragma once

#include "models/domain/origin.h"

#include <QWidget>

class QPlainTextEdit;
class QTabWidget;

namespace crosshatch {

class Intents;
class LinkRow;
class PlainLabel;
class SiteView;
class TracebackView;
struct ShownSite;

/// What a list page says of its current record. Parts that a record lacks take no room.
class RecordDetails : public QWidget {
    Q_OBJECT
public:
    RecordDetails(Intents& intents, bool leadsToLedger);

    /// Empties all the other parts.
    void showHeading(const QString& title, const QString& text);
    void showCommit(const QString& text, const Origin& origin);
    void showSites(std::vector<ShownSite> sites);
    /// A text in place of one; if it is empty, the record has none.
    void showTraceback(const QString& text);
    void showCells(const QString& lines);

    TracebackView& traceback() const { return *m_traceback; }
    SiteView& sites() const { return *m_sites; }

private:
    void setTabShown(QWidget* part, bool shown);

    PlainLabel* m_title;
    PlainLabel* m_text;
    PlainLabel* m_commit;
    LinkRow* m_links;
    QTabWidget* m_tabs;
    SiteView* m_sites;
    TracebackView* m_traceback;
    QPlainTextEdit* m_cells;
    /// The one that the user chose, which stays in front for each record that has it.
    int m_chosenTab = 0;
    bool m_rearranging = false;
};

} // namespace crosshatch
