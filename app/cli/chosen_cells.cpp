#include "app/cli/chosen_cells.h"

#include "app/workspace/filters.h"
#include "app/workspace/locations.h"
#include "app/workspace/stored_runs.h"

namespace crosshatch {
namespace {

Table::Row followedBy(Table::Row row, const Table::Row& more)
{
    row.insert(row.end(), more.begin(), more.end());
    return row;
}

} // namespace

std::filesystem::path storeOf(const Options& options)
{
    return storePath(options.store);
}

ChosenCells::ChosenCells(const Options& options)
{
    matrix = loadMatrix(storeOf(options), options.base, options.run);
    Filter filter = prepareFilter(options.filter, storeOf(options), *matrix, options.sources);
    filter.devices = options.devices;
    selection = Selection(*matrix, filter);
}

JsonObject ChosenCells::json(CellAddress at) const
{
    static const Table::Row keys = header({});
    const Table::Row values = row(at, {});
    JsonObject object;
    for (std::size_t field = 0; field < keys.size(); ++field)
        object.add(keys[field], values[field]);
    return object;
}

Table::Row ChosenCells::row(CellAddress at, const Table::Row& more) const
{
    auto [spelling, name] = matrix->reported(at);
    return followedBy({matrix->catalog().label(matrix->rows()[at.row].test),
                       matrix->columns()[at.column].name, spelling->file, spelling->className,
                       std::move(name)},
                      more);
}

Table::Row ChosenCells::header(const Table::Row& more)
{
    return followedBy({"test", "device", "file", "class", "name"}, more);
}

} // namespace crosshatch
