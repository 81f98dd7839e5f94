#include "views/matrix/matrix_view.h"

#include "models/items/matrix_model.h"
#include "views/matrix/column_header.h"
#include "views/matrix/matrix_delegate.h"
#include "views/matrix/name_header.h"
#include "views/theme.h"

#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QScrollBar>

namespace crosshatch {

MatrixView::MatrixView(MatrixModel& model)
    : m_model(model),
      m_names(new NameHeader(model, this)),
      m_columns(new ColumnHeader(model, this)),
      m_delegate(new MatrixDelegate(model, *this)),
      m_corner(new QLabel(" " + tr("Test"), this))
{
    setAccessibleName(tr("Tests by device"));
    setHorizontalHeader(m_columns);
    setVerticalHeader(m_names);
    setItemDelegate(m_delegate);
    setModel(&model);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    m_corner->setFont(bolder(font()));
    m_corner->setAlignment(Qt::AlignBottom);
    m_corner->setMargin(4);
    m_corner->setIndent(0);
    m_corner->setBackgroundRole(QPalette::Base);
    m_corner->setAutoFillBackground(true);

    connect(&model, &MatrixModel::modelAboutToBeReset, this, [this] {
        if (const auto cell = currentCell(); cell && !m_lastCellIsWanted) {
            m_lastMatrix = m_model.matrix();
            m_lastCell = cell;
        }
    });
    connect(&model, &MatrixModel::modelReset, this, &MatrixView::showNewRows);
    connect(&model, &MatrixModel::marksChanged, this, [this] { viewport()->update(); });
    connect(m_columns, &QHeaderView::sectionMoved, this, &MatrixView::noteColumnOrder);
    connect(m_names, &QHeaderView::sectionPressed, this,
            [this](int line) { moveToLeadingCell(line, QItemSelectionModel::NoUpdate); });
    connect(this, &MatrixView::activated, this,
            [this](const QModelIndex& index) { m_model.toggle(index.row()); });
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this,
            &MatrixView::currentCellChanged);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        m_names->viewport()->update();
        Q_EMIT selectedCellsChanged();
    });
}

void MatrixView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    update();
}

void MatrixView::setColumnLayout(ColumnLayout layout)
{
    m_layout = std::move(layout);
    arrangeColumns();
    fitColumns();
    Q_EMIT columnLayoutChanged();
}

std::optional<CellAddress> MatrixView::currentCell() const
{
    return m_model.cellAt(currentIndex());
}

std::vector<CellAddress> MatrixView::selectedCells() const
{
    auto cells = m_model.cellsIn(selectionModel()->selection());
    if (m_columns->sectionsHidden())
        std::erase_if(cells,
                      [&](CellAddress at) { return isColumnHidden(static_cast<int>(at.column)); });
    return cells;
}

void MatrixView::goTo(CellAddress at)
{
    const QModelIndex index = m_model.reveal(at);
    if (!index.isValid())
        return;
    const bool wasInSight = viewport()->rect().contains(visualRect(index));
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    if (!wasInSight)
        scrollTo(index, PositionAtCenter);
}

void MatrixView::goToLater(const MatrixPtr& matrix, CellAddress at)
{
    m_lastMatrix = matrix;
    m_lastCell = at;
    m_lastCellIsWanted = true;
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

void MatrixView::keyPressEvent(QKeyEvent* event)
{
    const int line = currentIndex().row();
    if (line < 0 || (event->key() != Qt::Key_Plus && event->key() != Qt::Key_Minus))
        return QTableView::keyPressEvent(event);
    if (event->key() == Qt::Key_Plus || m_model.lines().isOpen(m_model.lines()[line]))
        m_model.setOpen(line, event->key() == Qt::Key_Plus);
    else if (const int parent = m_model.lines().parentOf(line); parent >= 0)
        setCurrentIndex(m_model.index(parent, currentIndex().column()));
}

void MatrixView::updateGeometries()
{
    QTableView::updateGeometries();
    m_corner->setGeometry(frameWidth(), frameWidth(), m_names->width(), m_columns->height());
    m_corner->raise();
}

void MatrixView::showNewRows()
{
    arrangeColumns();
    fitColumns();
    const bool isWanted = std::exchange(m_lastCellIsWanted, false);
    const bool stillKept = m_lastCell && m_model.matrix() && m_lastMatrix.lock() == m_model.matrix()
                           && (isWanted || m_model.kept().keeps(*m_lastCell));
    // Closing all groups must not open the ones around the cell again.
    const auto path = stillKept ? m_model.lines().outline().pathTo(m_lastCell->row)
                                : std::vector<RowOutline::Entry>();
    if (!path.empty() && (isWanted || m_model.lines().lineOf(path.back()) >= 0)) {
        goTo(*m_lastCell);
    } else if (m_model.rowCount() > 0) {
        moveToLeadingCell(0, QItemSelectionModel::ClearAndSelect);
        scrollToTop();
    } else {
        Q_EMIT currentCellChanged();
        Q_EMIT selectedCellsChanged();
    }
}

void MatrixView::arrangeColumns()
{
    m_arranging = true;
    QStringList names;
    for (int column = 0; column < m_model.columnCount(); ++column)
        names << m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    auto order = m_layout.order + names;
    order.removeDuplicates();
    order.removeIf([&](const QString& name) { return !names.contains(name); });
    const bool anyShown = std::ranges::any_of(
        names, [&](const QString& name) { return !m_layout.hidden.contains(name); });
    for (int place = 0; place < order.size(); ++place) {
        const auto column = static_cast<int>(names.indexOf(order[place]));
        m_columns->moveSection(m_columns->visualIndex(column), place);
        setColumnHidden(column, anyShown && m_layout.hidden.contains(order[place]));
    }
    m_arranging = false;
}

void MatrixView::noteColumnOrder()
{
    if (m_arranging)
        return;
    QStringList order;
    for (int place = 0; place < m_columns->count(); ++place)
        order << m_model.headerData(m_columns->logicalIndex(place), Qt::Horizontal, Qt::DisplayRole)
                     .toString();
    m_layout.order = order + m_layout.order;
    m_layout.order.removeDuplicates();
    Q_EMIT columnLayoutChanged();
}

/// Columns give up their words, and then their width, before the names get too short to read.
void MatrixView::fitColumns()
{
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    const QSize cell = m_delegate->sizeHint(option, {});
    if (m_names->defaultSectionSize() != cell.height())
        m_names->setDefaultSectionSize(cell.height());

    const int room = contentsRect().width() - verticalScrollBar()->sizeHint().width();
    const int forColumns = room - std::min(17 * fontMetrics().height(), room / 2);
    const int shown = m_model.columnCount() - m_columns->hiddenSectionCount();
    const auto widthOf = [&](int column, int least, int longestName) {
        return std::max(least, std::min(m_columns->flatWidth(column), longestName));
    };
    const auto allFit = [&](int least, int longestName) {
        int sum = 0;
        for (int column = 0; column < m_model.columnCount(); ++column)
            sum += isColumnHidden(column) ? 0 : widthOf(column, least, longestName);
        return sum <= forColumns;
    };
    // Upright names cost several rows, so the longest ones are first shortened a little.
    int longest = forColumns;
    while (!allFit(cell.width() / 2, longest) && longest > 5 * fontMetrics().height())
        longest -= 4;
    const bool upright = !allFit(cell.width() / 2, longest);
    const int smallest = allFit(cell.width(), longest) ? cell.width() : cell.width() / 2;
    const int narrow = std::clamp(forColumns / std::max(shown, 1),
                                  m_delegate->narrowestWidth(fontMetrics()), cell.width() / 2);
    for (int column = 0; column < m_model.columnCount(); ++column)
        setColumnWidth(column, upright ? narrow : widthOf(column, smallest, longest));
    m_columns->setUpright(upright);
    // With no rows, the text that says so gets the whole width.
    m_names->setWidth(m_model.rowCount() == 0 ? 0
                                              : room - std::min(m_columns->length(), forColumns));
    m_columns->setVisible(m_model.rowCount() > 0);
    updateGeometries();
}

void MatrixView::moveToLeadingCell(int line, QItemSelectionModel::SelectionFlags command)
{
    int column = m_model.leadingColumn(line);
    for (int other = 0; isColumnHidden(column) && other < m_model.columnCount(); ++other)
        column = other;
    selectionModel()->setCurrentIndex(m_model.index(line, column), command);
}

} // namespace crosshatch
