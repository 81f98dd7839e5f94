#include "app/workspace/stored_runs.h"

#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/store/store.h"

namespace crosshatch {
namespace {

Run loadNamed(const Store& store, const std::filesystem::path& storeFile, const std::string& name)
{
    if (const auto info = store.findRun(name))
        return store.loadRun(*info);
    std::vector<std::string> names;
    for (const RunInfo& run : store.runs())
        names.push_back(run.name);
    throw Error(storeFile.string(), "no run \"" + name + "\"; "
                                        + (names.empty() ? "import some results first"
                                                         : "there are: " + joined(names, ", ")));
}

} // namespace

std::vector<RunInfo> listRuns(const std::filesystem::path& storeFile)
{
    return Store(storeFile).runs();
}

MatrixPtr loadMatrix(const std::filesystem::path& storeFile, const std::string& base,
                     const std::string& head, const std::stop_token& stop)
{
    const Store store(storeFile);
    const auto consistent = store.snapshot();
    auto baseRun = base.empty() ? std::nullopt : std::optional(loadNamed(store, storeFile, base));
    Run headRun = loadNamed(store, storeFile, head);
    return std::make_shared<Matrix>(store.loadCatalog(), std::move(baseRun), std::move(headRun),
                                    stop);
}

std::vector<AttemptDetail> loadAttempts(const std::filesystem::path& storeFile,
                                        const Matrix& matrix, CellAddress at)
{
    return Store(storeFile).loadAttempts(matrix.head(), matrix.columns()[at.column].name,
                                         matrix.rows()[at.row].test);
}

} // namespace crosshatch
