#include "app/gui/pages/inspection.h"
#include "app/gui/pages/pages.h"
#include "app/usecases/results/saved_queries.h"
#include "models/domain/clock.h"
#include "models/items/qt_text.h"
#include "models/triage/query/completion.h"
#include "models/triage/query/facts.h"
#include "models/triage/query/saved.h"
#include "views/dialogs/questions.h"
#include "views/matrix/matrix_menus.h"
#include "views/matrix/matrix_page.h"
#include "views/matrix/matrix_view.h"

namespace crosshatch {
namespace {

/// Turns what the user wants of the matrix into a filter, fetching what its query needs.
class MatrixPresenter : public Presenter {
public:
    explicit MatrixPresenter(Workbench& bench)
        : Presenter(bench, new MatrixPage(bench.cellActions, bench.intents)),
          m_page(static_cast<MatrixPage&>(page())),
          m_inspection(bench, m_page.inspector())
    {
        keepViewSettings();
        connect(&m_page, &MatrixPage::wishesChanged, this, &MatrixPresenter::applyFilter);
        connect(&m_page.view(), &MatrixView::currentCellChanged, this, [this] {
            const bool isCurrent = m_page.model().matrix() == m_bench.opened().matrix;
            m_inspection.inspect(isCurrent ? m_page.view().currentCell() : std::nullopt);
        });
        connect(&bench.basket, &BasketKeeper::changed, this, &MatrixPresenter::showMarks);
        connect(&bench.notes, &NoteKeeper::changed, this, [this] {
            showMarks();
            applyFilterIf(&QueryNeeds::notes);
        });
        connect(&bench.causes, &CauseSupply::found, this,
                [this] { applyFilterIf(&QueryNeeds::causes); });
        connect(&bench.causes, &CauseSupply::progressed, this,
                [this](std::uintmax_t done, std::uintmax_t total) {
                    const auto work = m_bench.causes.table()
                                          ? tr("Finding the commit of each skip: %1%")
                                          : tr("Finding the cause of each skip: %1%");
                    if (m_awaitsCauses)
                        m_page.showFilterWork(
                            work.arg(100 * done / std::max<std::uintmax_t>(total, 1)));
                });
        connect(&bench.causes, &CauseSupply::stopped, this, [this](const QString& reason) {
            if (std::exchange(m_awaitsCauses, false))
                m_page.showFilterError(tr("the causes were not found: %1").arg(reason), -1);
        });

        connect(&m_readingQueries, &Job::failed, &bench.intents, &Intents::fail);
        connect(&m_page.queries(), &QueriesMenu::saveWanted, this,
                &MatrixPresenter::askToSaveQuery);
        connect(&m_page.queries(), &QueriesMenu::removalWanted, this, [this](const QString& name) {
            m_bench.writes.add(
                [name](const std::stop_token&) { removeSavedQuery(name.toStdString()); },
                [this] { loadQueries(); });
        });
    }

private:
    /// Unlike other pages, this one is filled at once: it is where all of them lead.
    void forget() override
    {
        const OpenedResults& opened = m_bench.opened();
        m_inspection.inspect(std::nullopt);
        m_page.showMatrix(opened.matrix);
        showMarks();
        loadQueries();
        m_collectingWords.start(
            [matrix = opened.matrix, facets = opened.facets](const std::stop_token&) {
                return matrix ? vocabularyOf(*matrix, *facets) : QueryVocabulary();
            },
            [this](QueryVocabulary vocabulary) {
                m_vocabulary = std::move(vocabulary);
                offerWords();
            });
    }

    void applyFilter()
    {
        const OpenedResults& opened = m_bench.opened();
        Filter filter{{},
                      {},
                      {m_bench.notes.book(), m_bench.causes.table(), opened.facets, secondsNow()},
                      m_page.scope().cells};
        m_awaitsCauses = false;
        try {
            filter.query = parseQuery(m_page.query().toStdString());
            m_needs = needsOf(filter.query);
            filter.query = withSavedQueries(std::move(filter.query), m_savedQueries);
        } catch (const QueryError& error) {
            return m_page.showFilterError(toQt(error.cause()), static_cast<int>(error.position()));
        }
        const bool usesSavedQueries = m_needs.savedQueries;
        m_needs = needsOf(filter.query);
        m_needs.savedQueries = usesSavedQueries;
        m_awaitsCauses = m_needs.causes && opened.matrix && opened.sources
                         && !m_bench.causes.require(m_needs.origins);
        if (m_awaitsCauses || (opened.matrix && m_needs.notes && !filter.facts.notes))
            return m_page.showFilterWork(m_awaitsCauses ? tr("Finding the cause of each skip…")
                                                        : tr("Reading the notes…"));
        m_page.showFilterWork({});
        m_page.model().show(opened.matrix, std::move(filter), m_page.arrangement());
    }

    void applyFilterIf(bool QueryNeeds::*need)
    {
        offerWords();
        if (m_needs.*need)
            applyFilter();
    }

    void showMarks()
    {
        m_page.model().setMarks(m_bench.opened().matrix, m_bench.notes.book(),
                                m_bench.basket.contents().cells);
    }

    void offerWords()
    {
        std::map<Query::Kind, std::set<std::string>> learnt;
        for (const SavedQuery& query : m_savedQueries)
            learnt[Query::Kind::Saved].insert(query.name);
        if (const auto& book = m_bench.notes.book()) {
            for (const auto& [cell, note] : book->all())
                learnt[Query::Kind::Owner].insert(note.text.owner);
        }
        if (const auto& causes = m_bench.causes.table()) {
            for (const ResponsibleSite& site : causes->sites) {
                learnt[Query::Kind::Cause].insert(site.kind);
                learnt[Query::Kind::Author].insert(site.origin.commit.author);
            }
        }
        QueryVocabulary vocabulary = m_vocabulary;
        for (auto& [kind, words] : learnt) {
            words.erase("");
            vocabulary[kind].assign(words.begin(), words.end());
        }
        m_page.setVocabulary(std::move(vocabulary));
    }

    void loadQueries()
    {
        m_readingQueries.start([](const std::stop_token&) { return loadSavedQueries(); },
                               [this](std::vector<SavedQuery> queries) {
                                   if (std::exchange(m_savedQueries, std::move(queries))
                                       == m_savedQueries)
                                       return;
                                   m_page.queries().showQueries(m_savedQueries);
                                   applyFilterIf(&QueryNeeds::savedQueries);
                               });
    }

    void askToSaveQuery()
    {
        askForText(&m_page, tr("Save Query"), tr("A name for it, of letters, digits, - and _:"), {},
                   [this, text = m_page.query()](const QString& name) {
                       m_bench.writes.add(
                           [=](const std::stop_token&) {
                               saveQuery(name.trimmed().toStdString(), text.toStdString());
                           },
                           [this, name] {
                               loadQueries();
                               Q_EMIT m_bench.intents.confirm(
                                   tr("Saved. Other queries can use it as saved:%1")
                                       .arg(name.trimmed().toLower()));
                           });
                   });
    }

    void keepViewSettings()
    {
        Preferences& preferences = m_bench.preferences;
        m_page.grouping().setChecked(preferences.value("matrix/grouped").toBool());
        m_page.view().setColumnLayout({preferences.value("matrix/columns").toStringList(),
                                       preferences.value("matrix/hidden").toStringList()});
        connect(&m_page.grouping(), &QAction::toggled, this,
                [&preferences](bool on) { preferences.set("matrix/grouped", on); });
        connect(&m_page.view(), &MatrixView::columnLayoutChanged, this, [this, &preferences] {
            preferences.set("matrix/columns", m_page.view().columnLayout().order);
            preferences.set("matrix/hidden", m_page.view().columnLayout().hidden);
        });
    }

    MatrixPage& m_page;
    Inspection m_inspection;
    std::vector<SavedQuery> m_savedQueries = builtInQueries();
    QueryVocabulary m_vocabulary;
    QueryNeeds m_needs;
    bool m_awaitsCauses = false;
    Job m_readingQueries;
    Job m_collectingWords;
};

} // namespace

std::unique_ptr<Presenter> presentMatrix(Workbench& bench)
{
    return std::make_unique<MatrixPresenter>(bench);
}

} // namespace crosshatch
