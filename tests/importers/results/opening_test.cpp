#include "tests/importers/results/opening_test.h"

#include "app/usecases/results/stored_runs.h"
#include "models/domain/text.h"

namespace crosshatch {

std::vector<std::string> OpeningTest::open(const PackedFiles& files)
{
    const auto run = "run" + std::to_string(++m_imports);
    for (const auto& [name, bytes] : files)
        m_folder.write(std::filesystem::path(run) / name, bytes);
    m_summary = importRuns(m_store, {{{m_folder / run}}}).back();
    m_matrix = loadMatrix(m_store, "", m_summary.run);
    return outcomesIn(*m_matrix);
}

std::vector<std::string> OpeningTest::open(const std::string& name, const std::string& bytes)
{
    return open(PackedFiles{{name, bytes}});
}

std::string OpeningTest::warnings() const
{
    std::string lines;
    for (const Diagnostic& warning : m_summary.warnings)
        lines += warning.text() + "\n";
    return lines;
}

std::string OpeningTest::caveats() const
{
    std::string lines;
    for (const auto& [column, sentences] : m_summary.caveats)
        lines += column + ": " + joined(sentences, " ") + "\n";
    return lines;
}

std::vector<AttemptDetail> OpeningTest::attemptsAt(std::string_view rowName,
                                                   std::string_view column) const
{
    return loadAttempts(m_store, *m_matrix, cellNamed(*m_matrix, rowName, column));
}

} // namespace crosshatch
