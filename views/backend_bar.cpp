#include "views/backend_bar.h"

#include "views/backend_card.h"

#include <QHBoxLayout>
#include <QScrollBar>

namespace crosshatch {

BackendBar::BackendBar(QWidget* parent) : QScrollArea(parent)
{
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void BackendBar::show(const Matrix& matrix)
{
    if (std::ranges::count(matrix.columns(), m_chosen, &Matrix::ColumnView::name) == 0)
        m_chosen.clear();
    auto* strip = new QWidget;
    auto* layout = new QHBoxLayout(strip);
    layout->setContentsMargins({});
    for (const Matrix::ColumnView& column : matrix.columns()) {
        auto* card = new BackendCard(column, matrix.base() != nullptr, strip);
        card->setChecked(column.name == m_chosen);
        connect(card, &BackendCard::clicked, this,
                [this, card](bool on) { choose(on ? card->column() : ""); });
        layout->addWidget(card);
    }
    layout->addStretch();
    setWidget(strip);
    fitHeight();
}

void BackendBar::choose(const std::string& column)
{
    m_chosen = column;
    for (BackendCard* card : findChildren<BackendCard*>())
        card->setChecked(card->column() == m_chosen);
    Q_EMIT choiceChanged();
}

void BackendBar::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    fitHeight();
}

void BackendBar::fitHeight()
{
    const QSize needed = widget() ? widget()->minimumSizeHint() : QSize(0, 0);
    setFixedHeight(needed.height()
                   + (needed.width() > width() ? horizontalScrollBar()->sizeHint().height() : 0));
}

} // namespace crosshatch
