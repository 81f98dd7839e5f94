#include "app/cli/chosen_cells.h"

#include "app/usecases/results/filters.h"
#include "app/usecases/results/load_matrix.h"
#include "models/files/locations.h"

namespace crosshatch {

std::filesystem::path storeOf(const Options& options)
{
    return storePath(options.store);
}

Selection selectionOf(const Options& options, const Matrix& matrix)
{
    Filter filter = prepareFilter(options.filter, storeOf(options), matrix, options.sources);
    filter.devices = options.devices;
    return {matrix, filter};
}

ChosenCells::ChosenCells(const Options& options, const Console& console)
{
    auto loaded = loadComparison(storeOf(options), options.base, options.run, {options.sources});
    matrix = std::move(loaded.matrix);
    console.warn(loaded.warnings);
    selection = selectionOf(options, *matrix);
}

} // namespace crosshatch
