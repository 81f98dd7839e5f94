#include "models/documents/cell_lists.h"

#include "models/documents/printable.h"
#include "models/triage/failures/failure_text.h"

#include <sstream>
#include <unordered_set>

namespace crosshatch {

std::string cellTable(const Matrix& matrix, std::span<const CellAddress> cells, Format format)
{
    std::ostringstream text;
    Table table(format, text, {"test", "device", "outcome", "message"});
    for (const CellAddress at : cells) {
        const Change change = matrix.change(at);
        table.add({matrix.catalog().label(matrix.rows()[at.row].test),
                   matrix.columns()[at.column].name,
                   std::string(nameOf(matrix.after(at).outcome))
                       + (change == Change::None ? "" : " (" + std::string(nameOf(change)) + ")"),
                   headlineOf(matrix.message(at))});
    }
    table.finish();
    return text.str();
}

std::string nodeIdLines(const Matrix& matrix, std::span<const CellAddress> cells)
{
    std::string lines;
    std::unordered_set<std::string> seen;
    for (const CellAddress at : cells) {
        const ReportedTest test = matrix.reported(at);
        if (test.nameForm && seen.insert(test.nodeId()).second)
            lines += printable(test.nodeId()) + '\n';
    }
    return lines;
}

} // namespace crosshatch
