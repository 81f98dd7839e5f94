#include "models/store/row_salvage.h"

#include "models/domain/error.h"
#include "models/store/sqlite.h"

namespace crosshatch {
namespace {

/// Ids count up from 1, so a larger one is damage.
constexpr std::int64_t largestRowId = std::int64_t{1} << 40;
/// More than the rows of a page, so that one bad page costs no row of the next.
constexpr int singleSteps = 512;

std::string insertionInto(const Database& target, const std::string& table)
{
    Statement columns(target, "SELECT name FROM pragma_table_info(?)");
    std::string places;
    for (columns.with(table); columns.step();)
        places += places.empty() ? "?" : ", ?";
    return "INSERT OR IGNORE INTO " + table + " VALUES (" + places + ")";
}

} // namespace

bool salvageRows(const Database& source, const Database& target, const std::string& table)
{
    Statement insert(target, insertionInto(target, table).c_str());
    std::optional<Statement> rows;
    try {
        rows.emplace(source,
                     ("SELECT rowid, * FROM " + table + " WHERE rowid > ? ORDER BY rowid").c_str());
    } catch (const Error&) {
        return false;
    }
    bool isWhole = true;
    std::int64_t last = 0;
    std::int64_t stride = 1;
    rows->with(last);
    for (int misses = 0; last < largestRowId;) {
        try {
            if (!rows->step())
                break;
            insert.withRowOf(*rows, 1);
        } catch (const Error&) {
            isWhole = false;
            if (++misses > singleSteps)
                stride += 1 + stride / 64;
            rows->with(last += stride);
            continue;
        }
        insert.step();
        const auto id = rows->integer(0);
        isWhole = isWhole && id > last && id < largestRowId;
        if (id > last && id < largestRowId) {
            last = id;
            misses = 0;
            stride = 1;
        }
    }
    return isWhole;
}

} // namespace crosshatch
