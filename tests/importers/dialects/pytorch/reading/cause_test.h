#pragma once

#include "app/usecases/sources/sources.h"
#include "tests/support/store_test.h"

namespace crosshatch {

/// For tests that write Python, report one result, and ask what is behind it.
class CauseTest : public StoreTest {
protected:
    /// Writes test_a.py, with two lines of imports above the code.
    void writeTests(const std::string& code) const;

    /// Each cause as "marked source: confidence", or else why there is none.
    std::vector<std::string> causesOf(const std::string& test, Outcome outcome,
                                      const std::string& message = "");
    /// The first of them.
    std::string skipOf(const std::string& test, const std::string& message);
    std::string xfailOf(const std::string& test);
    /// For a test that passed on cpu and has no result in the column.
    std::string absenceOf(const std::string& test);

    ScratchRepository m_repository;
    std::vector<std::filesystem::path> m_sourceFolders;
    std::vector<Diagnostic> m_warnings;
    /// The folder of the report, which may name its column.
    std::string m_column = "reports";

private:
    std::vector<std::string> causesIn(const Jobs& jobs, std::string_view column);

    int m_asked = 0;
};

} // namespace crosshatch
