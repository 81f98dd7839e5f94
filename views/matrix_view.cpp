#include "views/matrix_view.h"

#include "models/items/matrix_model.h"
#include "views/matrix_delegate.h"
#include "views/theme.h"

#include <QHeaderView>
#include <QPainter>

namespace crosshatch {
namespace {

constexpr int narrowestTestColumn = 280;

/// The stock header asks whether its whole column is selected, which visits every row.
class FlatHeader : public QHeaderView {
public:
    explicit FlatHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {}

    QSize sizeHint() const override { return {0, fontMetrics().height() + 14}; }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override
    {
        painter->fillRect(rect, palette().base());
        painter->setPen(palette().color(QPalette::Mid));
        painter->drawLine(rect.bottomLeft(), rect.bottomRight());
        QFont bold = font();
        bold.setBold(true);
        painter->setFont(bold);
        painter->setPen(palette().color(QPalette::Text));
        painter->drawText(rect.adjusted(9, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                          model()->headerData(section, Qt::Horizontal).toString());
    }
};

} // namespace

MatrixView::MatrixView(MatrixModel& model, QWidget* parent) : QTableView(parent), m_model(model)
{
    setAccessibleName(tr("Tests by device"));
    setHorizontalHeader(new FlatHeader(this));
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    setItemDelegate(new MatrixDelegate(model, *this));
    setModel(&model);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);

    connect(&model, &MatrixModel::modelAboutToBeReset, this, [this] {
        if (const auto cell = currentCell()) {
            m_lastMatrix = m_model.matrix();
            m_lastCell = cell;
        }
    });
    connect(&model, &MatrixModel::modelReset, this, &MatrixView::showNewRows);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this,
            &MatrixView::currentCellChanged);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &MatrixView::selectedCellsChanged);
}

void MatrixView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

std::optional<CellAddress> MatrixView::currentCell() const
{
    return currentIndex().isValid() ? std::optional(m_model.cellAt(currentIndex())) : std::nullopt;
}

std::vector<CellAddress> MatrixView::selectedRedCells() const
{
    return m_model.redCellsIn(selectionModel()->selection());
}

void MatrixView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model.rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(ink(Hue::Grey, palette()));
    painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     m_emptyText);
}

void MatrixView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

void MatrixView::showNewRows()
{
    fitColumns();
    const bool stillShown = m_lastCell && m_model.matrix()
                            && m_lastMatrix.lock() == m_model.matrix()
                            && m_model.kept().keeps(*m_lastCell);
    if (stillShown) {
        setCurrentIndex(m_model.indexOf(*m_lastCell));
        scrollTo(currentIndex(), PositionAtCenter);
    } else if (m_model.rowCount() > 0) {
        setCurrentIndex(m_model.indexOf(m_model.cellAt(m_model.index(0, MatrixModel::testColumn))));
        scrollToTop();
    } else {
        Q_EMIT currentCellChanged();
        Q_EMIT selectedCellsChanged();
    }
}

void MatrixView::fitColumns()
{
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    const QSize cell = itemDelegate()->sizeHint(option, {});
    if (verticalHeader()->defaultSectionSize() != cell.height())
        verticalHeader()->setDefaultSectionSize(cell.height());
    int room = viewport()->width();
    for (int column = 1; column < m_model.columnCount(); ++column) {
        const auto title = m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        setColumnWidth(column,
                       std::max(cell.width(), fontMetrics().horizontalAdvance(title) * 6 / 5 + 18));
        room -= columnWidth(column);
    }
    setColumnWidth(MatrixModel::testColumn, std::max(room, narrowestTestColumn));
}

} // namespace crosshatch
