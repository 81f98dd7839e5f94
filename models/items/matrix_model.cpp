#include "models/items/matrix_model.h"

#include "models/domain/text.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/triage/note_book.h"
#include "models/triage/operators/name_facets.h"

#include <QItemSelection>

#include <algorithm>
#include <variant>

namespace crosshatch {

MatrixModel::MatrixModel(QObject* parent) : QAbstractTableModel(parent)
{
    connect(&m_filtering, &Job::failed, this,
            [this](const QString& message) { Q_EMIT filterFailed(message, -1); });
}

void MatrixModel::show(MatrixPtr matrix, Filter filter, RowArrangement arrangement)
{
    using Filtered = std::variant<Rows, QueryError>;
    if (!filter.facts.facets && matrix == m_rows.matrix)
        filter.facts.facets = m_rows.facets;
    const auto work = [matrix = std::move(matrix), wanted = std::move(filter),
                       arrangement](const std::stop_token& stop) -> Filtered {
        if (!matrix)
            return Rows();
        Filter complete = wanted;
        if (!complete.facts.facets)
            complete.facts.facets = std::make_shared<NameFacets>(*matrix, stop);
        try {
            Selection kept(*matrix, complete, stop);
            RowOutline outline(*matrix, kept, *complete.facts.facets, arrangement, stop);
            return Rows{matrix, complete.facts.facets, std::move(kept), arrangement,
                        OutlineLines(std::move(outline))};
        } catch (const QueryError& error) {
            return error;
        }
    };
    m_filtering.start(work, [this](Filtered filtered) {
        if (const auto* error = std::get_if<QueryError>(&filtered)) {
            Q_EMIT filterFailed(toQt(error->cause()), static_cast<int>(error->position()));
            return;
        }
        beginResetModel();
        m_rows = std::get<Rows>(std::move(filtered));
        endResetModel();
    });
}

void MatrixModel::setMarks(MatrixPtr matrix, std::shared_ptr<const NoteBook> notes,
                           SharedCells collected)
{
    m_marked = std::move(matrix);
    m_notes = std::move(notes);
    m_collected = std::move(collected);
    Q_EMIT marksChanged();
}

const RowOutline::Group* MatrixModel::groupAt(int line) const
{
    const auto entry = lines()[line];
    return entry.isGroup ? &lines().outline().groups()[entry.index] : nullptr;
}

bool MatrixModel::hasNote(CellAddress at) const
{
    return m_notes && m_marked == matrix() && m_notes->at(at);
}

bool MatrixModel::isCollected(CellAddress at) const
{
    return m_collected && m_marked == matrix() && std::ranges::binary_search(*m_collected, at);
}

std::optional<CellAddress> MatrixModel::cellAt(const QModelIndex& index) const
{
    if (!index.isValid() || groupAt(index.row()))
        return std::nullopt;
    return CellAddress{lines()[index.row()].index, static_cast<std::uint32_t>(index.column())};
}

int MatrixModel::leadingColumn(int line) const
{
    const auto interest = [&, group = groupAt(line)](std::uint32_t column) {
        const CellAddress at{lines()[line].index, column};
        if (!group)
            return std::tuple(kept().keeps(at), isAlarming(*matrix(), at),
                              isAlarming(*matrix(), at) ? -urgencyRank(*matrix(), at) : 0,
                              severity(matrix()->after(at).outcome));
        const Tally& tally = group->tallies[column];
        return std::tuple(tally.kept > 0, tally.alarming > 0, 0, severity(tally.worst()));
    };
    std::uint32_t best = 0;
    for (std::uint32_t column = 1; column < matrix()->columnCount(); ++column)
        best = interest(column) > interest(best) ? column : best;
    return static_cast<int>(best);
}

QModelIndex MatrixModel::reveal(CellAddress at)
{
    int line = -1;
    for (const auto entry : lines().outline().pathTo(at.row)) {
        line = lines().lineOf(entry);
        setOpen(line, true);
    }
    return index(line, static_cast<int>(at.column));
}

void MatrixModel::setOpen(int line, bool open)
{
    if (!groupAt(line) || lines().isOpen(lines()[line]) == open)
        return;
    const int last = line + lines().linesUnder(line);
    open ? beginInsertRows({}, line + 1, last) : beginRemoveRows({}, line + 1, last);
    m_rows.lines.setOpen(line, open);
    open ? endInsertRows() : endRemoveRows();
    Q_EMIT headerDataChanged(Qt::Vertical, line, line);
}

void MatrixModel::setAllOpen(bool open)
{
    beginResetModel();
    m_rows.lines.setAllOpen(open);
    endResetModel();
}

std::optional<CellAddress> MatrixModel::nextAlarming(const QModelIndex& from, bool forwards) const
{
    // In the order of the screen; `passed` of them lie before `from`.
    std::vector<CellAddress> found;
    std::size_t passed = 0;
    const auto current = cellAt(from);
    for (int line = 0; line < rowCount(); ++line) {
        if (lines().isOpen(lines()[line]))
            continue;
        lines().outline().forEachRow(lines()[line], [&](std::uint32_t row) {
            for (CellAddress at{row, 0}; at.column < matrix()->columnCount(); ++at.column) {
                if (!kept().keeps(at) || !isAlarming(*matrix(), at))
                    continue;
                found.push_back(at);
                if (line < from.row()
                    || (line == from.row() && current
                        && (forwards ? at <= *current : at < *current)))
                    passed = found.size();
            }
        });
    }
    if (found.empty())
        return std::nullopt;
    return found[(forwards ? passed : passed + found.size() - 1) % found.size()];
}

std::vector<CellAddress> MatrixModel::cellsIn(const QItemSelection& selection) const
{
    if (selection.size() == 1 && selection[0].topLeft() == selection[0].bottomRight()) {
        if (const auto cell = cellAt(selection[0].topLeft()))
            return {*cell};
    }
    // Groups and their tests may both be selected, and marking is cheaper than sorting.
    const auto columns = static_cast<std::size_t>(columnCount());
    std::vector<bool> marked(selection.isEmpty() ? 0 : matrix()->rowCount() * columns);
    for (const QItemSelectionRange& range : selection) {
        const bool pickedSingly = range.topLeft() == range.bottomRight() && cellAt(range.topLeft());
        const auto first = static_cast<std::uint32_t>(range.left());
        const auto last = static_cast<std::uint32_t>(range.right());
        const auto mark = [&](std::uint32_t row) {
            for (CellAddress at{row, first}; at.column <= last; ++at.column) {
                if (pickedSingly || kept().keeps(at))
                    marked[row * columns + at.column] = true;
            }
        };
        for (int line = range.top(), bottom = range.bottom(); line <= bottom; ++line)
            lines().outline().forEachRow(lines()[line], mark);
    }
    std::vector<CellAddress> cells;
    for (CellAddress at; at.row * columns < marked.size(); ++at.row) {
        for (at.column = 0; at.column < columns; ++at.column) {
            if (marked[at.row * columns + at.column]
                && (matrix()->after(at) || matrix()->before(at)))
                cells.push_back(at);
        }
    }
    return cells;
}

int MatrixModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : lines().count();
}

int MatrixModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !matrix() ? 0 : static_cast<int>(matrix()->columnCount());
}

QVariant MatrixModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (const auto cell = cellAt(index); cell && role == Qt::DisplayRole)
        return toQt(nameOf(matrix()->after(*cell).outcome));
    if (role == Qt::DisplayRole || role == Qt::AccessibleTextRole)
        return describe(index);
    return role == Qt::ToolTipRole ? plainToolTip(describe(index)) : QVariant();
}

QVariant MatrixModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool isColumn = orientation == Qt::Horizontal;
    if (section < 0 || section >= (isColumn ? columnCount() : rowCount())
        || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    if (!isColumn)
        return role == Qt::DisplayRole ? nameOfLine(section, false)
                                       : plainToolTip(nameOfLine(section, true));
    const Matrix::ColumnView& column = matrix()->columns()[static_cast<std::size_t>(section)];
    return role == Qt::DisplayRole
               ? toQt(column.name)
               : plainToolTip(toQt(column.name) + '\n' + countsSummary(column.outcomes));
}

QString MatrixModel::describe(const QModelIndex& index) const
{
    constexpr qsizetype longestMessage = 300;
    const auto cell = cellAt(index);
    if (!cell)
        return countsSummary(
            countsOf(groupAt(index.row())->tallies[static_cast<std::size_t>(index.column())]));
    QStringList parts{outcomeSummary(*matrix(), *cell),
                      toQt(firstLine(matrix()->message(*cell))).left(longestMessage)};
    if (hasNote(*cell))
        parts
            << tr("Note: %1").arg(toQt(noteSummary(m_notes->at(*cell)->text)).left(longestMessage));
    if (isCollected(*cell))
        parts << tr("In the basket");
    parts.removeAll(QString(""));
    return parts.join('\n');
}

QString MatrixModel::nameOfLine(int line, bool inFull) const
{
    if (const RowOutline::Group* group = groupAt(line))
        return toQt(group->label)
               + (inFull ? '\n' + countedForUser(group->testCount, "test") : QString());
    const TestId test = matrix()->rows()[lines()[line].index].test;
    return inFull ? toQt(matrix()->catalog().label(test)) : toQt(matrix()->catalog().name(test));
}

} // namespace crosshatch
