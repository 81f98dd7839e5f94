#include "views/parts/record_view.h"

#include "views/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace crosshatch {
namespace {

class RecordDelegate : public QStyledItemDelegate {
public:
    RecordDelegate(const RecordModel& model, QObject* parent)
        : QStyledItemDelegate(parent), m_model(model)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return {0, (option.fontMetrics.height() + 8)
                       * (m_model.headingAbove(index.row()).isEmpty() ? 1 : 2)};
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const auto kind = m_model.table().columns[static_cast<std::size_t>(index.column())].kind;
        if (kind == RecordColumn::Kind::Path)
            option->textElideMode = Qt::ElideLeft;
        // Or a number would run into the text of the next column.
        if (kind == RecordColumn::Kind::Number)
            option->text += "  ";
        if (index.data(RecordModel::alarmingRole).toBool())
            option->palette.setColor(QPalette::Text, ink(Hue::Red, option->palette));
    }

private:
    const RecordModel& m_model;
};

} // namespace

RecordView::RecordView(const QString& name) : m_model(new RecordModel(this))
{
    setAccessibleName(name);
    setModel(m_model);
    setItemDelegate(new RecordDelegate(*m_model, this));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    header()->setStretchLastSection(false);
    header()->setSortIndicatorClearable(true);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);

    connect(m_model, &RecordModel::modelAboutToBeReset, this, [this] {
        m_scroll = verticalScrollBar()->value();
        m_selected = selectedRecords();
    });
    connect(m_model, &RecordModel::modelReset, this, &RecordView::restorePlace);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (m_restoring || m_awaitsOtherRecords)
            return;
        m_current = currentRecord();
        Q_EMIT currentRecordChanged();
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &RecordView::selectedRecordsChanged);
}

void RecordView::showRecords(RecordTable table)
{
    m_awaitsOtherRecords = true;
    m_current.reset();
    m_model->show(std::make_shared<RecordTable>(std::move(table)));
    Q_EMIT selectedRecordsChanged();
}

void RecordView::updateRecords(RecordTable table)
{
    m_keepsScroll = !m_model->isBusy() || m_keepsScroll;
    m_model->show(std::make_shared<RecordTable>(std::move(table)));
}

std::optional<std::size_t> RecordView::currentRecord() const
{
    if (m_awaitsOtherRecords || !currentIndex().isValid())
        return std::nullopt;
    return m_model->recordAt(currentIndex().row());
}

std::vector<std::size_t> RecordView::selectedRecords() const
{
    std::vector<std::size_t> selected;
    for (const QItemSelectionRange& range :
         m_awaitsOtherRecords ? QItemSelection() : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            selected.push_back(m_model->recordAt(row));
    }
    std::ranges::sort(selected);
    selected.erase(std::unique(selected.begin(), selected.end()), selected.end());
    return selected;
}

void RecordView::select(std::size_t record)
{
    m_current = record;
    m_keepsScroll = false;
    selectionModel()->clearSelection();
    if (!m_model->isBusy()) {
        setCurrentIndex(m_model->index(m_model->rowOf(record), 0));
        scrollTo(currentIndex(), PositionAtCenter);
    }
}

void RecordView::drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const
{
    QStyleOptionViewItem below = option;
    if (const auto heading = m_model->headingAbove(index.row()); !heading.isEmpty()) {
        const QRect band(0, option.rect.top(), viewport()->width(), option.rect.height() / 2);
        below.rect.setTop(band.bottom() + 1);
        painter->save();
        painter->fillRect(band, tint(Hue::Grey, palette()));
        painter->setFont(bolder(font()));
        painter->setPen(palette().color(QPalette::Text));
        painter->drawText(
            band.adjusted(4, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
            painter->fontMetrics().elidedText(heading, Qt::ElideMiddle, band.width() - 8));
        painter->restore();
    }
    QTreeView::drawRow(painter, below, index);
}

void RecordView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (m_model->rowCount() > 0 || m_model->isBusy())
        return;
    QPainter painter(viewport());
    painter.setPen(ink(Hue::Grey, palette()));
    painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     m_model->table().records.empty() ? m_emptyText
                                                      : tr("Nothing here matches the search."));
}

void RecordView::resizeEvent(QResizeEvent* event)
{
    QTreeView::resizeEvent(event);
    fitColumns();
}

void RecordView::restorePlace()
{
    const bool isNew = std::exchange(m_awaitsOtherRecords, false);
    setUniformRowHeights(m_model->table().headings.isEmpty());
    const int row = m_current ? m_model->rowOf(*m_current) : -1;
    if (std::exchange(m_columnCount, m_model->columnCount()) != m_columnCount || isNew)
        fitColumns();
    QItemSelection selection;
    const auto isSelected = [&](int at) {
        return at < m_model->rowCount()
               && std::ranges::binary_search(m_selected, m_model->recordAt(at));
    };
    for (int first = 0, end = 0; first < m_model->rowCount(); first = end + 1) {
        for (end = first; isSelected(end);)
            ++end;
        if (end > first)
            selection.select(m_model->index(first, 0),
                             m_model->index(end - 1, m_model->columnCount() - 1));
    }
    m_restoring = true;
    setCurrentIndex(m_model->index(std::max(row, 0), 0));
    if (row >= 0 && !selection.isEmpty())
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    m_restoring = false;
    doItemsLayout();
    if (std::exchange(m_keepsScroll, false))
        verticalScrollBar()->setValue(m_scroll);
    else
        scrollTo(currentIndex(), PositionAtCenter);
    m_current = currentRecord();
    if (isNew || row < 0 || m_selected.empty())
        Q_EMIT currentRecordChanged();
    Q_EMIT selectedRecordsChanged();
}

void RecordView::fitColumns()
{
    const auto& columns = m_model->table().columns;
    const int digit = fontMetrics().horizontalAdvance('0');
    const auto sharing = static_cast<int>(std::ranges::count(columns, 0, &RecordColumn::width));
    const auto widthOf = [&](const RecordColumn& wanted) {
        return wanted.width == 0 ? 0
                                 : std::max(wanted.width * digit + 14,
                                            fontMetrics().horizontalAdvance(wanted.title) + 26);
    };
    int room = viewport()->width();
    for (const RecordColumn& wanted : columns)
        room -= widthOf(wanted);
    for (auto column = static_cast<int>(columns.size()); column-- > 0;) {
        const RecordColumn& wanted = columns[static_cast<std::size_t>(column)];
        const bool givesWay = wanted.isOptional && room < sharing * 22 * digit;
        setColumnHidden(column, givesWay);
        room += givesWay ? widthOf(wanted) : 0;
    }
    for (int column = 0; const RecordColumn& wanted : columns)
        setColumnWidth(column++,
                       wanted.width > 0 ? widthOf(wanted) : std::max(room / sharing, 10 * digit));
}

} // namespace crosshatch
