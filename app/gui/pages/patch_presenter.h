#pragma once

#include "app/gui/pages/presenter.h"

namespace crosshatch {

class PatchPage;
struct PatchPreview;

/// Keeps the preview in step with the basket and the user's wishes, and delivers it.
class PatchPresenter : public Presenter {
    Q_OBJECT
public:
    explicit PatchPresenter(Workbench& bench);

Q_SIGNALS:
    /// The working tree has changed.
    void applied();

private:
    void forget() override;
    void refresh() override;

    void keepWishes();
    void connectBasket();
    void connectDelivery();
    void showBasket();
    void save(bool asMail);
    void askToApply();

    PatchPage& m_page;
    /// The one whose reason and issue the page shows.
    std::string m_project;
    /// What the list of the basket shows.
    BasketKeeper::Contents m_listed;
    /// Null unless it is what the page shows.
    std::shared_ptr<const PatchPreview> m_patch;
    Job m_previewing;
};

} // namespace crosshatch
