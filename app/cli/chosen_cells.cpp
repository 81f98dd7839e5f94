#include "app/cli/chosen_cells.h"

#include "app/usecases/files/locations.h"
#include "app/usecases/results/filters.h"
#include "app/usecases/results/load_matrix.h"
#include "models/documents/records.h"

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

ChosenCells::ChosenCells(const Options& options)
{
    auto loaded = loadComparison(storeOf(options), options.base, options.run, {options.sources});
    matrix = std::move(loaded.matrix);
    warnings = std::move(loaded.warnings);
    selection = selectionOf(options, *matrix);
}

JsonObject ChosenCells::json(CellAddress at) const
{
    static const Table::Row keys = header({});
    const Table::Row values = cellValues(*matrix, at);
    JsonObject object;
    for (std::size_t field = 0; field < keys.size(); ++field)
        object.add(keys[field], values[field]);
    return object;
}

Table::Row ChosenCells::row(CellAddress at, const Table::Row& more) const
{
    Table::Row values = cellValues(*matrix, at);
    values.insert(values.end(), more.begin(), more.end());
    return values;
}

Table::Row ChosenCells::header(const Table::Row& more)
{
    return cellKeys(more);
}

} // namespace crosshatch
