#pragma once

#include "views/pages/page.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QTabWidget;
class QTimer;

namespace crosshatch {

class CellActions;
class NoticeBar;
class PlainLabel;
class RecordView;
class StatePanel;

/// As the command line spells them.
struct PatchWishes {
    QString action = "skip";
    QString style;
    QString reason;
    QString issue;
    QString listFile;
    QString overlay;
    /// The keys of the edits to leave out.
    QStringList dropped;
    bool includesFlaky = false;

    bool operator==(const PatchWishes&) const = default;
};

struct ShownPatch {
    struct Edit {
        QString key;
        QString text;
    };

    QString diff;
    QString summary;
    QString blastRadius;
    bool hidesMore = false;
    std::vector<Edit> edits;
    QStringList warnings;
};

/// The basket and the preview of its patch. It makes none: it says when the user's wishes change.
class PatchPage : public Page {
    Q_OBJECT
public:
    PatchPage(const QStringList& styles, const CellActions& cellActions);

    PatchWishes wishes() const;
    void setWishes(const PatchWishes& wishes);
    /// No patch can be delivered until the next one is shown.
    void showWorking();
    void showPatch(const ShownPatch& patch, bool canBeApplied);
    void showNoPatch();
    bool isAwaitingTyping() const;

    bool hasSelection() const override;
    CellScope selectedCells() const override { return cellsOfSelection(); }

    std::function<CellScope()> cellsOfSelection;
    RecordView* basket;
    StatePanel* state = nullptr;
    QAction* removeItems;
    QAction* emptyBasket;
    QAction* copy;
    QAction* save;
    QAction* saveMail;
    QAction* apply;

Q_SIGNALS:
    void wishesChanged();

private:
    void layOut();
    void noteWish();
    void allowDelivery(bool ofText, bool ofFiles);

    QComboBox* m_action;
    QComboBox* m_style;
    QLineEdit* m_reason;
    QLineEdit* m_issue;
    QLineEdit* m_listFile;
    QLineEdit* m_overlay;
    QCheckBox* m_flaky;
    QListWidget* m_edits;
    QStringList m_dropped;
    QTimer* m_typingPause;
    PlainLabel* m_summary;
    NoticeBar* m_notice;
    QTabWidget* m_tabs;
    QPlainTextEdit* m_preview;
    QPlainTextEdit* m_blastRadius;
};

} // namespace crosshatch
