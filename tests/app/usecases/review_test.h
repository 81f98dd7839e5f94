#pragma once

#include "app/usecases/results/review_change.h"
#include "tests/support/store_test.h"

namespace crosshatch {

/// For tests that review a change to test_a.py.
class ReviewTest : public StoreTest {
protected:
    /// Commits test_a.py with the usual imports above `code`, and returns the commit's id.
    std::string commitTests(const std::string& code, const std::string& path = "test_a.py") const;
    /// Marks the last commit as the base, and adds one that has nothing to do with the tests.
    void startChange();

    /// Reviews the change from the base to the last commit.
    void review(const Jobs& base, const Jobs& head);
    /// "finding name device" for each cell of each finding.
    std::vector<std::string> found() const;
    std::vector<std::string> foundWithoutSources() const;
    /// "role: text" for each source of the only finding.
    std::vector<std::string> findingSources() const;
    const Finding& onlyFinding() const;

    ScratchRepository m_repository;
    ChangeSources m_sources{{m_repository.path(), "HEAD"}};
    MatrixPtr m_matrix;
    Review m_review;

private:
    std::vector<std::string> describe(const Review& review) const;
};

} // namespace crosshatch
