#include "views/matrix/backend_bar.h"

#include "models/domain/text.h"
#include "models/items/qt_text.h"
#include "models/suite/device_parameters.h"
#include "models/triage/query/editing.h"
#include "views/matrix/backend_card.h"

#include <QAction>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QScrollBar>
#include <QTextDocument>

namespace crosshatch {

BackendBar::BackendBar()
{
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void BackendBar::show(const Matrix& matrix)
{
    m_compares = matrix.base() != nullptr;
    m_alarming = {m_compares ? "broken" : "red"};
    if (!matrix.cellsThat({Change::NoBaseline}).empty())
        m_alarming.emplace_back(nameOf(Change::NoBaseline));
    auto* strip = new QWidget;
    auto* layout = new QHBoxLayout(strip);
    layout->setContentsMargins({});
    for (const Matrix::ColumnView& column : matrix.columns()) {
        auto* card = new BackendCard(column, m_compares, strip);
        connect(card, &BackendCard::clicked, this, [this, card] { choose(*card); });
        const auto& facts = matrix.head().facts.columns;
        if (const auto own = facts.find(column.name); own != facts.end())
            explain(*card, own->second);
        layout->addWidget(card, 0, Qt::AlignTop);
    }
    layout->addStretch();
    setWidget(strip);
    fitHeight();
}

void BackendBar::explain(BackendCard& card, const ColumnFacts& facts)
{
    const auto reason = std::ranges::find_if(
        facts.reasons, [](const std::string& one) { return one.starts_with(parameterReason); });
    if (reason == facts.reasons.end())
        return;
    const auto lines =
        card.toolTip() + '\n' + tr("From %1; right-click to correct it").arg(toQt(*reason));
    card.setToolTip(Qt::convertFromPlainText(lines, Qt::WhiteSpaceNormal));
    auto* disown = new QAction(tr("&Not a Device: Keep It in the Tests' Names"), &card);
    disown->setObjectName("disownParameter");
    // Queued, since the answer replaces the card whose menu is open.
    connect(
        disown, &QAction::triggered, this,
        [this, column = toQt(card.column())] { Q_EMIT parameterDisowned(column); },
        Qt::QueuedConnection);
    card.addAction(disown);
    card.setContextMenuPolicy(Qt::ActionsContextMenu);
}

void BackendBar::showQuery(const std::string& query)
{
    m_query = query;
    const auto chosen = requiredValues(query, "device");
    for (BackendCard* card : findChildren<BackendCard*>())
        card->setChecked(std::ranges::count(chosen, lowered(card->column())) > 0);
}

/// The first click also asks for what the card counts, and the last one takes that back.
void BackendBar::choose(const BackendCard& card)
{
    const auto column = lowered(card.column());
    const auto before = requiredValues(m_query, "device");
    const bool adds = QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier);
    auto query = adds || std::ranges::count(before, column) > 0
                     ? withValueToggled(m_query, "device", column)
                     : withRequiredValues(m_query, "device", {column});
    const char* field = m_compares ? "change" : "outcome";
    if (before.empty() && card.isAlarming() && requiredValues(query, "outcome").empty()
        && requiredValues(query, "change").empty())
        query = withRequiredValues(query, field, m_alarming);
    else if (requiredValues(query, "device").empty() && requiredValues(query, field) == m_alarming)
        query = withRequiredValues(query, field, {});
    Q_EMIT queryEdited(toQt(query));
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
