#pragma once

#include "app/gui/pages/site_lookup.h"
#include "views/pages/list_page.h"
#include "views/pages/record_details.h"
#include "views/parts/record_view.h"
#include "views/parts/state_panel.h"

namespace crosshatch {

/// Fills a page from the open results, but not before the user turns to it.
class Presenter : public QObject {
    Q_OBJECT
public:
    Page& page() const { return *m_page; }
    /// Puts what is selected on the page into the basket. False if there is nothing to put.
    virtual bool collect();

protected:
    /// The window takes the page.
    Presenter(Workbench& bench, Page* page);

    /// Drops all work on the results that were open, and all that points into them.
    virtual void forget() {}
    virtual void refresh() {}
    /// Both, the second as soon as the page is in front.
    void invalidate();
    bool eventFilter(QObject* watched, QEvent* event) override;

    Workbench& m_bench;

private:
    Page* m_page;
    bool m_isStale = true;
};

/// For a page whose list one job makes.
class ListPresenter : public Presenter {
    Q_OBJECT
public:
    /// With `leadsToLedger`, a site offers the way to its row on the Skips page.
    ListPresenter(Workbench& bench, const char* name, const QString& title,
                  bool leadsToLedger = false);

protected:
    void forget() override;
    virtual RecordTable records() const = 0;
    virtual void showRecord(std::size_t record) = 0;
    virtual CellScope cellsOf(std::size_t record) const = 0;
    void showRecords(const QString& summary);
    /// For records that show notes.
    void followNotes();
    /// Reads it for the current record.
    void showTraceback(CellAddress at);
    /// For a page of sites: a button that collects them for `unskip`.
    void offerRemoval();
    /// False if there are none.
    bool collectSites(std::span<const Location> sites);
    /// Says what is going on until the page is told to show its content.
    void showWork(const QString& title);
    /// If the results have no repository, says that it is needed for `purpose`.
    bool lacksRepository(const QString& purpose);

    ListPage& m_page;
    RecordDetails& m_details;
    Job m_listing;

private:
    SiteLookup m_lookup;
    Job m_traceback;
};

/// The same, for a job that finds all at once.
template <typename Found>
class ListPresenterOf : public ListPresenter {
public:
    using ListPresenter::ListPresenter;

protected:
    virtual void showFound() = 0;

    template <typename Work>
    void find(const QString& title, Work work)
    {
        showWork(title);
        m_listing.start(std::move(work), [this](Found found) {
            m_found = std::move(found);
            showFound();
        });
    }

    void forget() override
    {
        ListPresenter::forget();
        m_found = {};
    }

    Found m_found;
};

/// "3 of 12" of the cells have a note; all that they say if that is the same.
QString notesOn(const NoteBook* notes, std::span<const CellAddress> cells);

} // namespace crosshatch
