#pragma once

#include "models/domain/origin.h"
#include "models/domain/source_file.h"

#include <QWidget>

#include <optional>

class QComboBox;
class QPlainTextEdit;
class QStackedWidget;
class QTabBar;

namespace crosshatch {

class Intents;
class LinkRow;
class PlainLabel;
class SourceView;

struct ShownSite {
    /// What it is to the user: "Responsible", "Old guard".
    QString role;
    QString description;
    Location location;
    /// False for a place that is no skip site of the open sources, and so has no origin to find.
    bool isSite = true;
};

/// Places in the sources, one at a time: the code, who introduced it, its blame and that commit.
class SiteView : public QWidget {
    Q_OBJECT
public:
    /// With `leadsToLedger`, a site offers the way to its row there.
    SiteView(Intents& intents, bool leadsToLedger);

    void showSites(std::vector<ShownSite> sites);
    /// Null while there are none.
    const ShownSite* currentSite() const;

    // These are for the current site.
    void showOrigin(const Origin& origin, const std::vector<Link>& ownLinks);
    void showOriginFailure(const QString& message);
    void showBlame(std::uint32_t firstLine, const std::vector<Origin>& lines);
    void showDiff(const QString& diff);

Q_SIGNALS:
    void siteChanged();
    void blameWanted(std::uint32_t firstLine, std::uint32_t lastLine);
    void diffWanted(const crosshatch::Origin& origin);

private:
    void showCurrentSite();
    void showTab();
    void offerCommands();

    Intents& m_intents;
    bool m_leadsToLedger;
    std::vector<ShownSite> m_sites;
    std::optional<Origin> m_foundOrigin;
    QComboBox* m_chooser;
    PlainLabel* m_place;
    PlainLabel* m_origin;
    PlainLabel* m_subject;
    LinkRow* m_links;
    QTabBar* m_tabs;
    QStackedWidget* m_texts;
    SourceView* m_source;
    QPlainTextEdit* m_diff;
};

} // namespace crosshatch
