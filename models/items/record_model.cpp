#include "models/items/record_model.h"

#include "models/items/qt_text.h"

namespace crosshatch {
namespace {

bool holdsWords(const std::vector<RecordField>& record, const QStringList& words)
{
    return std::ranges::all_of(words, [&](const QString& word) {
        const bool excludes = word.size() > 1 && word.startsWith('-');
        return excludes != std::ranges::any_of(record, [&](const RecordField& field) {
                   return field.text.contains(QStringView(word).mid(excludes ? 1 : 0),
                                              Qt::CaseInsensitive);
               });
    });
}

bool sortsBefore(const RecordField& left, const RecordField& right)
{
    return left.number || right.number ? left.number < right.number
                                       : left.text.compare(right.text, Qt::CaseInsensitive) < 0;
}

} // namespace

RecordField RecordField::count(std::size_t count)
{
    return {count == 0 ? QString() : numberForUser(count), static_cast<std::int64_t>(count)};
}

void RecordTable::dropIfBlank(const QString& title)
{
    const auto column = std::ranges::find(columns, title, &RecordColumn::title) - columns.begin();
    if (std::ranges::any_of(
            records, [&](const auto& fields) { return !fields.begin()[column].text.isEmpty(); }))
        return;
    columns.erase(columns.begin() + column);
    for (auto& fields : records)
        fields.erase(fields.begin() + column);
}

RecordModel::RecordModel(QObject* parent)
    : QAbstractTableModel(parent), m_wanted(std::make_shared<RecordTable>()), m_shown(m_wanted)
{
}

void RecordModel::show(SharedRecords table)
{
    m_wanted = std::move(table);
    arrange();
}

void RecordModel::search(const QString& words)
{
    m_words = words.split(' ', Qt::SkipEmptyParts);
    arrange();
}

void RecordModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    arrange();
}

QString RecordModel::headingAbove(int row) const
{
    const auto headingOfRow = [this](int at) {
        return m_shown->headings.value(static_cast<qsizetype>(recordAt(at)));
    };
    return row == 0 || headingOfRow(row) != headingOfRow(row - 1) ? headingOfRow(row) : QString();
}

int RecordModel::rowOf(std::size_t record) const
{
    const auto found = std::ranges::find(m_rows, record);
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

int RecordModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RecordModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown->columns.size());
}

QVariant RecordModel::data(const QModelIndex& index, int role) const
{
    constexpr qsizetype longestShown = 600;
    if (!index.isValid())
        return {};
    const RecordField& field =
        m_shown->records[recordAt(index.row())][static_cast<std::size_t>(index.column())];
    switch (role) {
    case Qt::DisplayRole:
        return field.text.left(longestShown).simplified();
    case Qt::ToolTipRole:
        return field.text.isEmpty() ? QVariant() : plainToolTip(field.text.left(longestShown));
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case alarmingRole:
        return field.isAlarming;
    default:
        return {};
    }
}

QVariant RecordModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const RecordColumn& column = m_shown->columns[static_cast<std::size_t>(section)];
    const auto side = column.kind == RecordColumn::Kind::Number ? Qt::AlignRight : Qt::AlignLeft;
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(side | Qt::AlignVCenter);
    return role == Qt::DisplayRole ? column.title + (side == Qt::AlignRight ? "  " : "")
                                   : QVariant();
}

void RecordModel::arrange()
{
    m_arranging.start(
        [table = m_wanted, words = m_words, column = m_sortColumn,
         order = m_sortOrder](const std::stop_token&) {
            std::vector<std::size_t> rows;
            for (std::size_t record = 0; record < table->records.size(); ++record) {
                if (holdsWords(table->records[record], words))
                    rows.push_back(record);
            }
            if (column >= 0 && column < std::ssize(table->columns)) {
                const auto fieldOf = [&](std::size_t record) -> auto& {
                    return table->records[record][static_cast<std::size_t>(column)];
                };
                std::ranges::stable_sort(
                    rows,
                    [&](auto& left, auto& right) {
                        return order == Qt::AscendingOrder ? sortsBefore(left, right)
                                                           : sortsBefore(right, left);
                    },
                    fieldOf);
            }
            if (const QStringList& headings = table->headings; !headings.isEmpty()) {
                std::ranges::stable_sort(rows, {}, [&](std::size_t record) {
                    return headings.indexOf(headings[static_cast<qsizetype>(record)]);
                });
            }
            return rows;
        },
        [this, table = m_wanted](std::vector<std::size_t> rows) {
            beginResetModel();
            m_shown = table;
            m_rows = std::move(rows);
            endResetModel();
        });
}

} // namespace crosshatch
