#include "app/gui/pages/pages.h"
#include "app/gui/pages/patch_text.h"
#include "app/gui/state/qt_paths.h"
#include "app/gui/trials/trying.h"
#include "app/usecases/patch/delivery.h"
#include "models/items/qt_text.h"
#include "views/dialogs/questions.h"
#include "views/parts/record_view.h"
#include "views/parts/state_panel.h"

#include <QAction>

#include <utility>

namespace crosshatch {
namespace {

struct Previewed {
    std::shared_ptr<const PatchPreview> patch;
    ShownPatch shown;
};

Previewed previewOf(const OpenedResults& opened, const BasketKeeper::Contents& basket,
                    PatchOrder order, const std::stop_token& stop)
{
    auto patch = std::make_shared<PatchPreview>(
        previewBasket(opened, basket.items, basket.cellsOfItems, order, stop));
    return {patch, describePatch(*patch, order, *opened.matrix)};
}

BasketItems itemsDoneBy(const PatchPreview& patch, const BasketKeeper::Contents& basket)
{
    BasketItems done;
    for (std::size_t at = 0; at < basket.items.size(); ++at) {
        if (isDoneBy(patch, *basket.items[at], *basket.cellsOfItems[at]))
            done.push_back(basket.items[at]);
    }
    return done;
}

/// A reason or an issue's link of one project must not find its way into another's patch.
QString keyInProject(const std::string& project, const char* key)
{
    return QString::fromLatin1("projects/" + QByteArray::fromStdString(project).toHex() + '/'
                               + key);
}

/// Keeps the preview in step with the basket and the user's wishes, and delivers it.
class PatchPresenter : public Presenter {
public:
    explicit PatchPresenter(Workbench& bench)
        : Presenter(bench, new PatchPage(bench.cellActions)),
          m_page(static_cast<PatchPage&>(page()))
    {
        keepWishes();
        connectBasket();
        connectDelivery();
        const auto showStop = [this](const QString& message) {
            m_page.showNoPatch();
            m_page.state->showMessage(tr("No patch was written"), message, tr("Try Again"),
                                      [this] { invalidate(); });
        };
        connect(&m_previewing, &Job::failed, this, showStop);
        connect(&m_previewing, &Job::cancelled, this, [=] { showStop(tr("It was cancelled.")); });
        connect(&bench, &Workbench::patchWanted, this, [this](PatchAction action) {
            m_bench.basket.setActionOfAdded(action);
            // It is the action of the items that have none, which must not change unasked.
            if (std::ranges::all_of(m_bench.basket.contents().items,
                                    [](const auto& item) { return item->action.has_value(); }))
                m_page.setAction(action);
            Q_EMIT m_page.wishesChanged();
        });
    }

private:
    void forget() override
    {
        m_previewing.abandon();
        m_patch = nullptr;
        m_page.showWorking();
        showBasket();
    }

    void refresh() override
    {
        const OpenedResults& opened = m_bench.opened();
        const PatchOrder order = m_page.wishes();
        if (m_bench.basket.isBusy())
            return;
        const auto refuse = [this](auto&&... message) {
            m_page.showNoPatch();
            m_page.state->showMessage(message...);
        };
        if (!opened.sources)
            return refuse(tr("A patch needs the repository"),
                          tr("Choose the repository of these tests. The basket is kept."),
                          tr("Choose Repository…"),
                          [this] { Q_EMIT m_bench.intents.chooseRepository(); });
        if (m_listed.items.empty() && silences(order.action))
            return refuse(tr("The basket is empty"),
                          tr("Select red cells or clusters and choose Skip or Expect Failure.\nThe "
                             "other actions need no basket: they then look at the whole run."));
        const auto restores = [&](const auto& item) {
            return item->action.value_or(order.action) == PatchAction::RestoreGuard;
        };
        const bool needsBase = m_listed.items.empty()
                                   ? order.action == PatchAction::RestoreGuard
                                   : std::ranges::any_of(m_listed.items, restores);
        if (needsBase && !opened.matrix->base())
            return refuse(tr("Guards are restored from a base"),
                          tr("Choose the run that still had them."), tr("Choose the Base…"),
                          [this] { Q_EMIT m_bench.intents.chooseBase(); });
        if (needsBase && opened.matrix->base()->info.commit.empty())
            return refuse(tr("The base has no commit"),
                          tr("The guards are read from the commit that the base tested."),
                          tr("Set the Base's Commit…"), [this] {
                              Q_EMIT m_bench.intents.chooseCommit(
                                  toQt(m_bench.opened().request.base));
                          });
        if (!m_page.state->showsContent())
            m_page.state->showWork(tr("Writing the patch…"), [this] { m_previewing.cancel(); });
        m_previewing.start(std::bind_front(previewOf, opened, m_listed, order),
                           [this](const Previewed& previewed) {
                               if (m_page.isAwaitingTyping())
                                   return;
                               m_patch = previewed.patch;
                               m_page.showPatch(*m_patch, previewed.shown);
                           });
    }

    void keepWishes()
    {
        Preferences& preferences = m_bench.preferences;
        const auto action = preferences.value("patch/action").toString().toStdString();
        m_page.setAction(
            fromName<PatchAction>(patchActionNames, action).value_or(PatchAction::Skip));
        m_page.setStyleName(preferences.value("patch/style").toString());
        connect(&m_bench, &Workbench::resultsChanged, this, [this, &preferences] {
            const auto project = m_bench.opened().project();
            if (project.empty() || std::exchange(m_project, project) == project)
                return;
            const auto own = [&](const char* key) {
                // Settings from before there were projects go to the first that is opened.
                if (const auto old = preferences.value(key).toString(); !old.isEmpty()) {
                    preferences.set(keyInProject(project, key), old);
                    preferences.set(key, QString());
                }
                return preferences.value(keyInProject(project, key)).toString();
            };
            m_page.setReason(own("patch/reason"), own("patch/issue"));
            invalidate();
        });
        connect(&m_page, &PatchPage::wishesChanged, this, [this, &preferences] {
            const PatchOrder wishes = m_page.wishes();
            preferences.set("patch/action", toQt(patchActionNames.at(raw(wishes.action))));
            preferences.set("patch/style", toQt(wishes.style));
            preferences.set(keyInProject(m_project, "patch/reason"), toQt(wishes.reason));
            preferences.set(keyInProject(m_project, "patch/issue"), toQt(wishes.issue));
            invalidate();
        });
    }

    void connectBasket()
    {
        m_page.cellsOfSelection = [this] {
            std::vector<CellScope> scopes;
            for (const std::size_t item : m_page.basket->selectedRecords())
                scopes.push_back({toQt(m_listed.items[item]->title), m_listed.cellsOfItems[item]});
            return unionOf(scopes, tr("Basket"));
        };
        connect(&m_bench.basket, &BasketKeeper::changed, this, &PatchPresenter::invalidate);
        connect(m_page.emptyBasket, &QAction::triggered, this,
                [this] { m_bench.basket.remove(m_listed.items); });
        connect(m_page.removeItems, &QAction::triggered, this,
                [this] { m_bench.basket.remove(selectedItems()); });
        connect(&m_page, &PatchPage::itemActionChosen, this,
                [this](std::optional<PatchAction> action) {
                    m_page.showWorking();
                    m_bench.basket.setAction(selectedItems(), action);
                });
    }

    BasketItems selectedItems() const
    {
        BasketItems items;
        for (const std::size_t item : m_page.basket->selectedRecords())
            items.push_back(m_listed.items[item]);
        return items;
    }

    void connectDelivery()
    {
        connect(m_page.copy, &QAction::triggered, this, [this] {
            const auto bytes = m_patch->text();
            if (toQt(bytes).toStdString() == bytes)
                Q_EMIT m_bench.intents.copy(toQt(bytes), tr("the patch"));
            else
                Q_EMIT m_bench.intents.fail(tr("Not copied: the clipboard would change this patch, "
                                               "whose files are not in UTF-8. Save it instead."));
        });
        connect(m_page.save, &QAction::triggered, this, [this] { save(false); });
        connect(m_page.saveMail, &QAction::triggered, this, [this] { save(true); });
        connect(m_page.prove, &QAction::triggered, this,
                [this] { proveInWindow(m_bench, m_page, *m_patch); });
        connect(m_page.apply, &QAction::triggered, this, &PatchPresenter::askToApply);
    }

    void showBasket()
    {
        const BasketKeeper::Contents& basket = m_bench.basket.contents();
        if (basket.cells == m_listed.cells)
            return;
        const bool hasSameItems =
            std::ranges::equal(basket.items, m_listed.items,
                               [](auto& one, auto& other) { return one->title == other->title; });
        m_listed = basket;
        RecordTable table{{{tr("Collected")},
                           {tr("Action"), RecordColumn::Kind::Text, 8},
                           {tr("Holds"), RecordColumn::Kind::Number, 12}}};
        for (std::size_t number = 0; number < basket.items.size(); ++number) {
            const BasketItem& item = *basket.items[number];
            const auto here = basket.cellsOfItems[number]->size();
            const auto cells =
                (here < item.cells.size() ? tr("%1 of ").arg(numberForUser(here)) : "")
                + countedForUser(item.cells.size(), "cell");
            table.records.push_back(
                {toQt(item.title),
                 item.action ? toQt(patchActionNames.at(raw(*item.action))) : tr("default"),
                 item.sites.empty() ? cells : countedForUser(item.sites.size(), "site")});
        }
        if (hasSameItems)
            m_page.basket->updateRecords(std::move(table));
        else
            m_page.basket->showRecords(std::move(table));
        for (QAction* action : {m_page.chooseItemAction, m_page.removeItems, m_page.emptyBasket})
            action->setEnabled(!basket.items.empty());
    }

    void save(bool asMail)
    {
        askWhereToSave(
            &m_page, tr("Save Patch"), toQt(patchActionNames.at(raw(m_page.wishes().action))),
            m_patch->diff.empty() ? tr("Markdown (*.md)") : tr("Patch (*.patch)"),
            [this, asMail, patch = m_patch,
             repository = m_bench.opened().request.sources.repository](const QString& path) {
                m_bench.save(
                    path, [=] { return asMail ? patchAsMail(*patch, repository) : patch->text(); });
            });
    }

    void askToApply()
    {
        const auto repository = m_bench.opened().request.sources.repository;
        const auto files = countedForUser(m_patch->files.size(), "file");
        askWhether(&m_page,
                   tr("Change %1 in the working tree of %2? Nothing is committed.")
                       .arg(files, fromPath(repository)),
                   tr("Apply"),
                   [=, this, patch = m_patch, items = itemsDoneBy(*m_patch, m_listed)] {
                       m_bench.writes.add(
                           [=](const std::stop_token&) { applyPatch(*patch, repository); },
                           [=, this] {
                               m_bench.basket.remove(items);
                               Q_EMIT m_bench.intents.confirm(
                                   tr("Changed %1. What is done has left the basket.").arg(files));
                               Q_EMIT m_bench.intents.reload();
                           });
                   });
    }

    PatchPage& m_page;
    /// The one whose reason and issue the page shows.
    std::string m_project;
    /// What the list of the basket shows.
    BasketKeeper::Contents m_listed;
    /// Null unless it is what the page shows.
    std::shared_ptr<const PatchPreview> m_patch;
    Job m_previewing;
};

} // namespace

std::unique_ptr<Presenter> presentPatch(Workbench& bench)
{
    return std::make_unique<PatchPresenter>(bench);
}

} // namespace crosshatch
