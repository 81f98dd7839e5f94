#pragma once

#include "app/gui/pages/inspection.h"
#include "app/gui/pages/presenter.h"
#include "models/triage/query/completion.h"
#include "models/triage/query/facts.h"
#include "models/triage/query/saved.h"

namespace crosshatch {

class MatrixPage;

/// Turns what the user wants of the matrix into a filter, fetching what its query needs.
class MatrixPresenter : public Presenter {
    Q_OBJECT
public:
    explicit MatrixPresenter(Workbench& bench);

    MatrixPage& matrixPage() const { return m_page; }

private:
    void forget() override;
    void refresh() override {}

    void applyFilter();
    void applyFilterIf(bool QueryNeeds::*need);
    void showMarks();
    void offerWords();
    void loadQueries();
    void askToSaveQuery();
    void keepViewSettings();

    MatrixPage& m_page;
    Inspection m_inspection;
    std::vector<SavedQuery> m_savedQueries = builtInQueries();
    QueryVocabulary m_vocabulary;
    QueryNeeds m_needs;
    bool m_awaitsCauses = false;
    Job m_readingQueries;
    Job m_collectingWords;
};

} // namespace crosshatch
