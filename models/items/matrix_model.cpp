#include "models/items/matrix_model.h"

#include "models/domain/text.h"
#include "models/items/qt_text.h"

#include <QItemSelection>

#include <algorithm>

namespace crosshatch {
namespace {

constexpr qsizetype longestToolTipMessage = 300;

} // namespace

MatrixModel::MatrixModel(QObject* parent) : QAbstractTableModel(parent)
{
    connect(&m_filtering, &Job::failed, this, &MatrixModel::filterFailed);
}

void MatrixModel::show(MatrixPtr matrix, Filter filter)
{
    m_filtering.start(
        [matrix = std::move(matrix), filter = std::move(filter)](const std::stop_token& stop) {
            return std::pair(matrix, matrix ? Selection(*matrix, filter, stop) : Selection());
        },
        [this](std::pair<MatrixPtr, Selection> rows) {
            beginResetModel();
            std::tie(m_matrix, m_kept) = std::move(rows);
            endResetModel();
        });
}

CellAddress MatrixModel::cellAt(const QModelIndex& index) const
{
    const std::uint32_t row = m_kept.rows()[static_cast<std::size_t>(index.row())];
    if (index.column() != testColumn)
        return {row, static_cast<std::uint32_t>(index.column() - 1)};
    const auto interest = [&](CellAddress at) {
        return std::tuple(m_kept.keeps(at), isNewlyBroken(m_matrix->change(at)),
                          severity(m_matrix->after(at).outcome));
    };
    CellAddress best{row, 0};
    for (std::uint32_t column = 1; column < m_matrix->columnCount(); ++column) {
        if (interest({row, column}) > interest(best))
            best.column = column;
    }
    return best;
}

QModelIndex MatrixModel::indexOf(CellAddress at) const
{
    const auto found = std::ranges::lower_bound(m_kept.rows(), at.row);
    if (found == m_kept.rows().end() || *found != at.row)
        return {};
    return index(static_cast<int>(found - m_kept.rows().begin()), static_cast<int>(at.column) + 1);
}

std::vector<CellAddress> MatrixModel::redCellsIn(const QItemSelection& selection) const
{
    std::vector<CellAddress> cells;
    for (const QItemSelectionRange& range : selection) {
        const bool wholeRows = range.left() == testColumn;
        const bool pickedSingly = !wholeRows && range.width() == 1 && range.height() == 1;
        const auto first = static_cast<std::uint32_t>(wholeRows ? 0 : range.left() - 1);
        const auto end = range.right() == testColumn ? m_matrix->columnCount()
                                                     : static_cast<std::uint32_t>(range.right());
        for (int row = range.top(); row <= range.bottom(); ++row) {
            for (CellAddress at{m_kept.rows()[static_cast<std::size_t>(row)], first};
                 at.column < end; ++at.column) {
                if ((pickedSingly || m_kept.keeps(at)) && isRed(m_matrix->after(at).outcome))
                    cells.push_back(at);
            }
        }
    }
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

int MatrixModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_kept.rows().size());
}

int MatrixModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_matrix ? 0 : 1 + static_cast<int>(m_matrix->columnCount());
}

QVariant MatrixModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()
        || (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::AccessibleTextRole))
        return {};
    const CellAddress at = cellAt(index);
    const TestId test = m_matrix->rows()[at.row].test;
    const bool isTest = index.column() == testColumn;
    if (role == Qt::DisplayRole)
        return toQt(isTest ? m_matrix->catalog().name(test) : nameOf(m_matrix->after(at).outcome));
    const auto text = isTest ? toQt(m_matrix->catalog().label(test)) : describe(at);
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

QVariant MatrixModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section < 0
        || section >= columnCount())
        return {};
    return section == testColumn
               ? tr("Test")
               : toQt(m_matrix->columns()[static_cast<std::size_t>(section - 1)].name);
}

QString MatrixModel::describe(CellAddress at) const
{
    const auto message = toQt(firstLine(m_matrix->message(at))).left(longestToolTipMessage);
    return outcomeSummary(*m_matrix, at) + (message.isEmpty() ? "" : '\n' + message);
}

QString outcomeSummary(const Matrix& matrix, CellAddress at)
{
    auto after = toQt(nameOf(matrix.after(at).outcome));
    const Outcome before = matrix.before(at).outcome;
    const Change change = matrix.change(at);
    if (!matrix.base() || (change == Change::None && before == matrix.after(at).outcome))
        return after;
    return (change == Change::None ? "" : toQt(nameOf(change)) + ": ") + toQt(nameOf(before))
           + " → " + after;
}

} // namespace crosshatch
