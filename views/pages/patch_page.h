#pragma once

#include "models/patch/actions/order.h"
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

/// A patch in words, which may take a while to make.
struct ShownPatch {
    QString diff;
    QString summary;
    QString blastRadius;
    QStringList warnings;
};

/// The basket and the preview of its patch. It makes none: it says when the user's wishes change.
class PatchPage : public Page {
    Q_OBJECT
public:
    explicit PatchPage(const CellActions& cellActions);

    /// Without cells and sites.
    PatchOrder wishes() const;
    /// The edits that were left out are another action's, and so are forgotten.
    void setAction(PatchAction action);
    void setStyleName(const QString& style);
    void setReason(const QString& reason, const QString& issue);
    /// No patch can be delivered until the next one is shown.
    void showWorking();
    void showPatch(const PatchPreview& patch, const ShownPatch& shown);
    void showNoPatch();
    bool isAwaitingTyping() const;

    bool hasSelection() const override;
    CellScope selectedCells() const override { return cellsOfSelection(); }

    std::function<CellScope()> cellsOfSelection;
    RecordView* basket;
    StatePanel* state = nullptr;
    QAction* chooseItemAction;
    QAction* removeItems;
    QAction* emptyBasket;
    QAction* copy;
    QAction* save;
    QAction* saveMail;
    QAction* prove;
    QAction* apply;

Q_SIGNALS:
    void wishesChanged();
    /// For the selected items of the basket. Nothing stands for the page's default.
    void itemActionChosen(std::optional<crosshatch::PatchAction> action);

private:
    void layOut();
    void addItemActions();
    void noteWish();
    void allowDelivery(bool ofText, bool ofFiles);

    QComboBox* m_action;
    QComboBox* m_style;
    QLineEdit* m_reason;
    QLineEdit* m_issue;
    QLineEdit* m_listFile;
    QLineEdit* m_overlay;
    QCheckBox* m_flaky;
    QCheckBox* m_wider;
    QListWidget* m_edits;
    std::set<std::string> m_dropped;
    QTimer* m_typingPause;
    PlainLabel* m_summary;
    NoticeBar* m_notice;
    QTabWidget* m_tabs;
    QPlainTextEdit* m_preview;
    QPlainTextEdit* m_blastRadius;
};

} // namespace crosshatch
