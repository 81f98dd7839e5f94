#include "app/usecases/results/stored_runs.h"

#include "app/usecases/results/load_matrix.h"
#include "models/store/store.h"

namespace crosshatch {

std::vector<RunInfo> listRuns(const std::filesystem::path& storeFile)
{
    return Store(storeFile).runs();
}

RunFacts loadRunFacts(const std::filesystem::path& storeFile, const std::string& run)
{
    const Store store(storeFile);
    const auto consistent = store.snapshot();
    return store.loadFacts(store.runNamed(run).id);
}

MatrixPtr loadMatrix(const std::filesystem::path& storeFile, const std::string& base,
                     const std::string& head, const std::stop_token& stop)
{
    return loadComparison(storeFile, base, head, {}, stop).matrix;
}

std::vector<AttemptDetail> loadAttempts(const std::filesystem::path& storeFile,
                                        const Matrix& matrix, CellAddress at)
{
    auto attempts = Store(storeFile).loadAttempts(matrix.head(), matrix.columns()[at.column].name,
                                                  matrix.rows()[at.row].test);
    const auto test = matrix.recordedAt(at);
    if (!test || attempts.empty())
        return attempts;
    const auto machine = matrix.recordingAt(at)->run.description();
    for (const auto& [label, text] :
         {std::pair<const char*, std::string_view>("recorded on ", machine),
          {"defined at ", test->definition},
          {"device: ", test->device},
          {"parameters: ", test->parameters},
          {"subtests: ", test->subtests}}) {
        if (!text.empty())
            attempts.back().recorded.push_back(label + std::string(text));
    }
    return attempts;
}

} // namespace crosshatch
