#include "tests/app/usecases/patch/patch_test.h"

#include "app/usecases/results/stored_runs.h"

namespace crosshatch {

void PatchTest::given(const Files& files, const Jobs& results)
{
    m_repository.commit(files);
    rerun(results);
}

void PatchTest::given(const std::string& testA, const Jobs& results)
{
    given(Files{{"test_a.py", testA}}, results);
}

void PatchTest::rerun(const Jobs& results)
{
    const auto name = "run" + std::to_string(++m_runs);
    for (const auto& [column, cases] : results)
        importRuns(m_store, {{{writeBundle(name, {{column, cases}}) / column}, name, column}});
    m_matrix = loadMatrix(m_store, "", name);
}

const PatchPreview& PatchTest::preview(PatchOrder order, const std::string& column)
{
    const bool takesAll = order.cells.empty() && order.sites.empty();
    for (CellAddress at; takesAll && at.row < m_matrix->rowCount(); ++at.row) {
        for (at.column = 0; at.column < m_matrix->columnCount(); ++at.column) {
            if (column.empty() || m_matrix->columns()[at.column].name == column)
                order.cells.push_back(at);
        }
    }
    return m_patch = previewPatch(m_store, *m_matrix, m_sources, order);
}

std::string PatchTest::patched(PatchOrder order, const std::string& column)
{
    if (!preview(std::move(order), column).diff.empty())
        m_repository.apply(m_patch.diff);
    return textOf("test_a.py");
}

std::vector<std::string> PatchTest::warnings() const
{
    std::vector<std::string> texts;
    texts.reserve(m_patch.warnings.size());
    for (const Diagnostic& warning : m_patch.warnings)
        texts.push_back(warning.text());
    return texts;
}

} // namespace crosshatch
