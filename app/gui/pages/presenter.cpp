#include "app/gui/pages/presenter.h"

#include "app/usecases/results/stored_runs.h"
#include "models/items/qt_text.h"
#include "views/parts/traceback_view.h"

#include <QAction>
#include <QEvent>

namespace crosshatch {

Presenter::Presenter(Workbench& bench, Page* page) : m_bench(bench), m_page(page)
{
    page->installEventFilter(this);
    connect(&bench, &Workbench::resultsChanged, this, &Presenter::invalidate);
}

bool Presenter::collect()
{
    const CellScope scope = m_page->selectedCells();
    const bool hasCells = scope.cells && !scope.cells->empty();
    if (hasCells)
        m_bench.basket.addCells(scope);
    return hasCells;
}

void Presenter::invalidate()
{
    forget();
    m_isStale = !m_page->isVisible() || !m_bench.opened().matrix;
    if (!m_isStale)
        refresh();
}

bool Presenter::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Show && m_bench.opened().matrix && std::exchange(m_isStale, false))
        refresh();
    return false;
}

ListPresenter::ListPresenter(Workbench& bench, const char* name, const QString& title,
                             bool leadsToLedger)
    : Presenter(bench, new ListPage(name, title, new RecordDetails(bench.intents, leadsToLedger),
                                    bench.cellActions)),
      m_page(static_cast<ListPage&>(page())),
      m_details(m_page.details()),
      m_lookup(bench, m_details.sites())
{
    m_page.setCellsOfRecord([this](std::size_t record) { return cellsOf(record); });
    const auto showStop = [this](const QString& heading, const QString& message) {
        m_page.state().showMessage(heading, message, tr("Try Again"), [this] { invalidate(); });
    };
    connect(&m_listing, &Job::failed, this,
            [=](const QString& message) { showStop(tr("This page cannot be filled"), message); });
    connect(&m_listing, &Job::cancelled, this, [=] { showStop(tr("Cancelled"), {}); });
    connect(&m_traceback, &Job::failed, &m_details, &RecordDetails::showTraceback);
    connect(&m_page.list(), &RecordView::currentRecordChanged, this, [this] {
        m_traceback.abandon();
        if (const auto record = m_page.list().currentRecord())
            showRecord(*record);
        else
            m_details.showHeading({}, {});
    });
}

void ListPresenter::forget()
{
    m_listing.abandon();
    m_traceback.abandon();
    m_page.list().showRecords({});
    m_details.showHeading({}, {});
    m_page.state().showMessage({}, {});
}

void ListPresenter::showRecords(const QString& summary)
{
    m_page.setSummary(summary);
    m_page.list().showRecords(records());
    m_page.state().showContent();
}

void ListPresenter::followNotes()
{
    connect(&m_bench.notes, &NoteKeeper::changed, this, [this] {
        if (m_page.state().showsContent())
            m_page.list().updateRecords(records());
    });
}

void ListPresenter::showTraceback(CellAddress at)
{
    m_details.showTraceback(tr("Reading…"));
    m_traceback.start([store = m_bench.opened().request.store, matrix = m_bench.opened().matrix,
                       at](const std::stop_token&) { return loadAttempts(store, *matrix, at); },
                      [this, name = m_bench.opened().matrix->reported(at).name](
                          std::vector<AttemptDetail> attempts) {
                          m_details.traceback().showAttempts(std::move(attempts), name);
                      });
}

void ListPresenter::offerRemoval()
{
    QAction* removal = m_page.addCommand("unskip", tr("Remove…"), [this] {
        if (collect())
            Q_EMIT m_bench.patchWanted(PatchAction::Unskip);
    });
    removal->setToolTip(tr("Write a patch that takes these out"));
}

bool ListPresenter::collectSites(std::span<const Location> sites)
{
    if (!sites.empty()) {
        const auto more =
            sites.size() == 1 ? QString() : tr(" and %1 more").arg(numberForUser(sites.size() - 1));
        m_bench.basket.addSites(toQt(sites.front().place()) + more, sites);
    }
    return !sites.empty();
}

void ListPresenter::showWork(const QString& title)
{
    m_page.state().showWork(title, [this] { m_listing.cancel(); });
}

bool ListPresenter::lacksRepository(const QString& purpose)
{
    if (!m_bench.opened().sources) {
        m_page.state().showMessage(
            tr("No repository is open"), tr("Choose the repository of the tests %1.").arg(purpose),
            tr("Choose Repository…"), [this] { Q_EMIT m_bench.intents.chooseRepository(); });
    }
    return !m_bench.opened().sources;
}

QString notesOn(const NoteBook* notes, std::span<const CellAddress> cells)
{
    std::size_t noted = 0;
    const Note* first = nullptr;
    bool allSame = true;
    for (const CellAddress at : notes && !notes->all().empty() ? cells : cells.first(0)) {
        if (const Note* note = notes->at(at)) {
            ++noted;
            first = first ? first : note;
            allSame = allSame && note->text == first->text;
        }
    }
    if (!first)
        return {};
    auto share = QObject::tr("%1 of %2").arg(numberForUser(noted), numberForUser(cells.size()));
    if (!allSame)
        return share;
    return (noted == cells.size() ? "" : share + ": ") + toQt(noteSummary(first->text));
}

} // namespace crosshatch
