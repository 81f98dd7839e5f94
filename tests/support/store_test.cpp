#include "tests/support/store_test.h"

#include "app/cli/command_line.h"
#include "app/usecases/results/stored_runs.h"
#include "models/domain/error.h"
#include "models/store/note_table.h"
#include "models/store/store_writer.h"

#include <sstream>

namespace crosshatch {
namespace {

std::vector<std::string> describeCells(const Matrix& matrix,
                                       const std::function<std::string_view(CellAddress)>& word)
{
    std::vector<std::string> lines;
    for (CellAddress at; at.row < matrix.rowCount(); ++at.row) {
        for (at.column = 0; at.column < matrix.columnCount(); ++at.column) {
            if (word(at) != nameOf(Outcome::Absent) && word(at) != nameOf(Change::None))
                lines.push_back(std::string(matrix.catalog().name(matrix.rows()[at.row].test)) + " "
                                + matrix.columns()[at.column].name + " " + std::string(word(at)));
        }
    }
    return lines;
}

} // namespace

std::filesystem::path StoreTest::writeBundle(const std::string& name, const Jobs& jobs) const
{
    for (const auto& [job, cases] : jobs)
        m_folder.write(std::filesystem::path(name) / job / "junit.xml", pytestReport(cases));
    return m_folder / name;
}

ImportSummary StoreTest::importBundle(const std::string& run, const Jobs& jobs) const
{
    return importRuns(m_store, {{{writeBundle(run, jobs)}, run}}).front();
}

MatrixPtr StoreTest::matrixOf(const Jobs& head) const
{
    importBundle("head", head);
    return loadMatrix(m_store, "", "head");
}

MatrixPtr StoreTest::comparisonOf(const Jobs& base, const Jobs& head) const
{
    importBundle("base", base);
    importBundle("head", head);
    return loadMatrix(m_store, "base", "head");
}

Finished StoreTest::crosshatch(std::vector<std::string> arguments) const
{
    arguments.insert(arguments.begin(), {"--store", m_store});
    std::ostringstream out;
    std::ostringstream err;
    const int status = runCommandLine(std::move(arguments), {out, err});
    return {status, out.str(), err.str()};
}

std::vector<std::string> outcomesIn(const Matrix& matrix)
{
    return describeCells(matrix, [&](CellAddress at) { return nameOf(matrix.after(at).outcome); });
}

std::vector<std::string> changesIn(const Matrix& matrix)
{
    return describeCells(matrix, [&](CellAddress at) { return nameOf(matrix.change(at)); });
}

CellAddress cellNamed(const Matrix& matrix, std::string_view rowName, std::string_view column)
{
    std::vector<CellAddress> found;
    for (CellAddress at; at.row < matrix.rowCount(); ++at.row) {
        for (at.column = 0; at.column < matrix.columnCount(); ++at.column) {
            if (matrix.catalog().name(matrix.rows()[at.row].test) == rowName
                && matrix.columns()[at.column].name == column)
                found.push_back(at);
        }
    }
    if (found.size() != 1)
        throw std::runtime_error(std::to_string(found.size()) + " cells are named "
                                 + std::string(rowName));
    return found.front();
}

std::string errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

void storeNotes(const std::filesystem::path& storeFile, std::span<const Note> notes)
{
    Store store(storeFile);
    StoreWriter writer(store, [] { return true; });
    saveNotes(store.database(), notes);
    writer.commit();
}

} // namespace crosshatch
