#pragma once

#include "app/gui/pages/presenter.h"
#include "app/gui/pages/site_lookup.h"
#include "models/review/finding.h"

namespace crosshatch {

class ColumnPicker;
struct RecordTable;
struct Review;

class ReviewPresenter : public ListPresenter {
    Q_OBJECT
public:
    explicit ReviewPresenter(Workbench& bench);

private:
    void forget() override;
    void refresh() override;
    void showRecord(std::size_t record) override;
    RecordTable records() const override;
    void showReview(Review review);
    void offerRemedy();

    ColumnPicker* m_device;
    QAction* m_remedy;
    QAction* m_setCommit;
    SiteLookup m_lookup;
    std::vector<Finding> m_findings;
};

} // namespace crosshatch
