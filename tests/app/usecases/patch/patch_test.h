#pragma once

#include "app/usecases/patch/preview.h"
#include "tests/support/store_test.h"

namespace crosshatch {

/// For tests that make patches for a real repository, and apply them with git.
class PatchTest : public StoreTest {
protected:
    using Files = std::map<std::string, std::string>;

    /// Commits the files, and imports the results as the run that the next patches are for.
    void given(const Files& files, const Jobs& results);
    void given(const std::string& testA, const Jobs& results);
    /// A later run of the working tree.
    void rerun(const Jobs& results);

    /// An order with neither cells nor sites gets every cell of that column, or of all.
    const PatchPreview& preview(PatchOrder order, const std::string& column = "");
    /// The text of test_a.py afterwards.
    std::string patched(PatchOrder order, const std::string& column = "");
    std::string textOf(const std::string& path) const { return contentsOf(m_repository / path); }
    std::vector<std::string> warnings() const;

    ScratchRepository m_repository;
    SourceOptions m_sources{m_repository.path()};
    MatrixPtr m_matrix;
    PatchPreview m_patch;

private:
    int m_runs = 0;
};

} // namespace crosshatch
