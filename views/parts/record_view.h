#pragma once

#include "models/items/record_model.h"

#include <QTreeView>

namespace crosshatch {

/// Shows a RecordTable. It speaks of records by their place in the table, however they are sorted.
class RecordView : public QTreeView {
    Q_OBJECT
public:
    explicit RecordView(const QString& name);

    /// Selects the first record.
    void showRecords(RecordTable table);
    /// For the same records with more filled in: the selection and the scroll position stay.
    void updateRecords(RecordTable table);
    void setEmptyText(const QString& text) { m_emptyText = text; }
    RecordModel& records() const { return *m_model; }

    /// Nothing while other records are on their way.
    std::optional<std::size_t> currentRecord() const;
    std::vector<std::size_t> selectedRecords() const;
    /// Now, or when the records that are on their way arrive.
    void select(std::size_t record);

Q_SIGNALS:
    void currentRecordChanged();
    void selectedRecordsChanged();

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void restorePlace();
    void fitColumns();

    RecordModel* m_model;
    QString m_emptyText;
    bool m_awaitsOtherRecords = false;
    bool m_keepsScroll = false;
    bool m_restoring = false;
    std::optional<std::size_t> m_current;
    std::vector<std::size_t> m_selected;
    int m_scroll = 0;
    int m_columnCount = 0;
};

} // namespace crosshatch
