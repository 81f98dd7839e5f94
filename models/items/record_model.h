#pragma once

#include "models/items/job.h"

#include <QAbstractTableModel>

#include <optional>

namespace crosshatch {

struct RecordField {
    RecordField() = default;
    RecordField(QString shown) : text(std::move(shown)) {}
    RecordField(QString shown, std::int64_t sortKey) : text(std::move(shown)), number(sortKey) {}
    /// Zero is left blank.
    static RecordField count(std::size_t count);

    QString text;
    /// Sorts in place of the text.
    std::optional<std::int64_t> number;
    bool isAlarming = false;
};

struct RecordColumn {
    enum class Kind : std::uint8_t { Text, Path, Number };

    QString title;
    Kind kind = Kind::Text;
    /// In characters; zero takes a share of the room that is left.
    int width = 0;
    /// It gives way where the columns that share the room would get too narrow. Search still sees
    /// it.
    bool isOptional = false;
};

struct RecordTable {
    std::vector<RecordColumn> columns;
    std::vector<std::vector<RecordField>> records;
    /// None, or one for each record. Records with one heading stay together, under it.
    QStringList headings;

    /// Takes the column of that title out if no record has anything in it.
    void dropIfBlank(const QString& title);
};

using SharedRecords = std::shared_ptr<const RecordTable>;

/// A list of findings, clusters, sites or the like, searched and sorted off the GUI thread.
class RecordModel : public QAbstractTableModel {
    Q_OBJECT
public:
    static constexpr int alarmingRole = Qt::UserRole;

    explicit RecordModel(QObject* parent = nullptr);

    void show(SharedRecords table);
    /// Keeps the records that hold each word in some field, and none that starts with "-".
    void search(const QString& words);
    /// A negative column gives the table's own order.
    void sort(int column, Qt::SortOrder order) override;
    bool isBusy() const { return m_arranging.isRunning(); }

    const RecordTable& table() const { return *m_shown; }
    std::size_t recordAt(int row) const { return m_rows[static_cast<std::size_t>(row)]; }
    /// Empty unless the row is the first under a heading.
    QString headingAbove(int row) const;
    /// Negative if the search hides it.
    int rowOf(std::size_t record) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void arrange();

    SharedRecords m_wanted;
    SharedRecords m_shown;
    std::vector<std::size_t> m_rows;
    QStringList m_words;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    Job m_arranging;
};

} // namespace crosshatch
