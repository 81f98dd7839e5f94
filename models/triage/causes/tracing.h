#pragma once

#include "models/domain/generated_test.h"
#include "models/suite/test_index.h"
#include "models/triage/matrix.h"

namespace crosshatch {

/// Ends the `failure` of a Trace whose class was found, and has no such test.
inline constexpr const char* doubtOfRevision =
    "; the sources may be of another revision than the run";

struct RecordedSite {
    const SkipSite* site = nullptr;
    bool isSure = true;
    std::string actedAt;
};

struct Trace {
    std::optional<GeneratedTest> test;
    /// If there is none: why.
    std::string failure;
    /// The entries of lists that name it, which need no `def`.
    std::vector<ApplicableSite> listed;
    /// What the recorder saw, the responsible one first. Only traceRecordedCell() sets these two.
    std::vector<RecordedSite> recorded;
    /// The file of a recorded cause, if the sources have another version of it.
    std::string changedFile;
};

/// Finds the `def` behind a test that was reported in that column.
Trace traceTest(TestIndex& index, const ReportedTest& reported, std::string_view column,
                const std::stop_token& stop);

/// The same for a cell. One with no result in either run is traced as it would have been named.
Trace traceCell(TestIndex& index, const Matrix& matrix, CellAddress at,
                const std::stop_token& stop);

/// The `def` behind a reported test. Unlike traceTest() it reads no lists, which takes all files.
std::optional<GeneratedTest> definitionOf(TestIndex& index, const ReportedTest& reported,
                                          std::string_view column, const std::stop_token& stop);

/// The entries of lists that name a cell with a result, judging by its name alone, which is quick.
std::vector<ApplicableSite> listedForCell(TestIndex& index, const Matrix& matrix, CellAddress at,
                                          const std::stop_token& stop);

/// How the runner of a column would have written the test of a row, judging by the other columns.
std::pair<NameForm, std::string> supposedNameForm(const Matrix& matrix, CellAddress at);

/// Reads on all cores what tracing these cells will need.
void prepareTracing(TestIndex& index, const Matrix& matrix, std::span<const CellAddress> cells,
                    const std::stop_token& stop);

} // namespace crosshatch
