#pragma once

#include "app/usecases/runs/import_runs.h"
#include "models/domain/note.h"
#include "models/triage/matrix.h"
#include "tests/support/reports.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

#include <functional>

namespace crosshatch {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

/// For tests that take reports through the real importer into a store of their own.
class StoreTest : public testing::Test {
protected:
    /// By the folder that holds the report.
    using Jobs = std::map<std::string, ReportedCases>;

    std::filesystem::path writeBundle(const std::string& name, const Jobs& jobs) const;
    ImportSummary importBundle(const std::string& run, const Jobs& jobs) const;
    MatrixPtr matrixOf(const Jobs& head) const;
    MatrixPtr comparisonOf(const Jobs& base, const Jobs& head) const;
    /// The command line, on this test's store.
    Finished crosshatch(std::vector<std::string> arguments) const;

    ScratchFolder m_folder;
    std::filesystem::path m_store = m_folder / "store.db";
};

/// "name column outcome" for each cell with a result, under the name of its row.
std::vector<std::string> outcomesIn(const Matrix& matrix);
/// "name column change" for each cell that changed.
std::vector<std::string> changesIn(const Matrix& matrix);
/// Throws unless exactly one row has that name.
CellAddress cellNamed(const Matrix& matrix, std::string_view rowName, std::string_view column);
void storeNotes(const std::filesystem::path& storeFile, std::span<const Note> notes);
/// The text of the Error that `action` throws, or "no error".
std::string errorOf(const std::function<void()>& action);

} // namespace crosshatch
