#include "views/matrix/query_edit.h"

#include "models/items/qt_text.h"
#include "views/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QStandardItemModel>

namespace crosshatch {
namespace {

int charactersBefore(const QString& text, std::size_t byte)
{
    return static_cast<int>(
        QString::fromUtf8(text.toUtf8().left(static_cast<qsizetype>(byte))).size());
}

} // namespace

QueryEdit::QueryEdit()
    : m_choices(new QStandardItemModel(this)), m_completer(new QCompleter(m_choices, this))
{
    setObjectName("filter");
    setAccessibleName(tr("Filter"));
    setClearButtonEnabled(true);
    setPlaceholderText(
        tr("Filter: a name, or cuda:pass xpu:skip, op:add, age>1y… Ctrl+Space lists terms"));
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setCompletionRole(Qt::UserRole);
    m_completer->setMaxVisibleItems(14);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this,
            &QueryEdit::complete);
    connect(this, &QLineEdit::textEdited, this, [this] { offerCompletions(false); });
}

void QueryEdit::markFault(int position)
{
    m_fault = position < 0 ? -1 : charactersBefore(text(), static_cast<std::size_t>(position));
    update();
}

void QueryEdit::keyPressEvent(QKeyEvent* event)
{
    QAbstractItemView* popup = m_completer->popup();
    const int key = event->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (popup->isVisible()
        && (key == Qt::Key_Tab || (isEnter && popup->currentIndex().isValid()))) {
        popup->hide();
        complete(m_choices->index(std::max(popup->currentIndex().row(), 0), 0)
                     .data(Qt::UserRole)
                     .toString());
    } else if (isEnter || (key == Qt::Key_Down && !popup->isVisible())) {
        popup->hide();
        Q_EMIT left();
    } else if (key == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        offerCompletions(true);
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

/// While there are choices, Tab takes one.
bool QueryEdit::focusNextPrevChild(bool next)
{
    return !m_completer->popup()->isVisible() && QLineEdit::focusNextPrevChild(next);
}

void QueryEdit::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    if (m_fault < 0)
        return;
    const auto advance = [this](qsizetype characters) {
        return fontMetrics().horizontalAdvance(text().left(characters));
    };
    const int origin = cursorRect().center().x() - advance(cursorPosition());
    const int start = origin + advance(m_fault);
    const int end = std::max(origin + advance((text() + ' ').indexOf(' ', m_fault)), start + 8);
    QPolygonF wave;
    for (int x = start; x <= end; x += 2)
        wave << QPointF(x, cursorRect().bottom() - (wave.size() % 2 == 0 ? 1.5 : -0.5));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink(Hue::Red, palette()), 1.2));
    painter.drawPolyline(wave);
}

void QueryEdit::offerCompletions(bool evenForNothing)
{
    const auto typed = text().left(cursorPosition()).toStdString();
    const auto [from, choices] = completeQuery(typed, m_vocabulary);
    const bool atNewTerm = typed.empty() || typed.ends_with(' ') || typed.ends_with('(');
    const bool isComplete = choices.size() == 1 && choices[0].text == typed.substr(from);
    m_choices->clear();
    if (choices.empty() || isComplete || (atNewTerm && !evenForNothing))
        return m_completer->popup()->hide();
    for (const auto& [choice, meaning] : choices) {
        auto* item =
            new QStandardItem(toQt(choice) + (meaning.empty() ? "" : "    ") + toQt(meaning));
        item->setData(toQt(choice), Qt::UserRole);
        m_choices->appendRow(item);
    }
    m_completedFrom = charactersBefore(text(), from);
    const int left =
        cursorRect().left() - fontMetrics().horizontalAdvance(toQt(typed.substr(from)));
    m_completer->complete(
        QRect(left, 0, m_completer->popup()->sizeHintForColumn(0) + 30, height()));
    // Enter must apply what was typed, unless the user has picked a choice.
    m_completer->popup()->setCurrentIndex({});
}

void QueryEdit::complete(const QString& choice)
{
    setSelection(m_completedFrom, cursorPosition() - m_completedFrom);
    insert(choice);
    if (!choice.endsWith(':') && !choice.endsWith('>'))
        m_completer->popup()->hide();
}

} // namespace crosshatch
