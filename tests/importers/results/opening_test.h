#pragma once

#include "tests/support/archives.h"
#include "tests/support/store_test.h"

namespace crosshatch {

/// For tests of what an import makes of given files.
class OpeningTest : public StoreTest {
protected:
    /// Imports a folder of the files as a run of its own, and returns outcomesIn() it.
    std::vector<std::string> open(const PackedFiles& files);
    std::vector<std::string> open(const std::string& name, const std::string& bytes);

    /// Of the last import, a line each.
    std::string warnings() const;
    std::string caveats() const;
    std::vector<AttemptDetail> attemptsAt(std::string_view rowName, std::string_view column) const;

    ImportSummary m_summary;
    MatrixPtr m_matrix;
    int m_imports = 0;
};

} // namespace crosshatch
