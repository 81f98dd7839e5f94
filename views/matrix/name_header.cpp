#include "views/matrix/name_header.h"

#include "models/domain/text.h"
#include "models/items/cell_text.h"
#include "models/items/matrix_model.h"
#include "models/items/qt_text.h"
#include "models/triage/operators/name_facets.h"
#include "views/matrix/matrix_delegate.h"
#include "views/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace crosshatch {
namespace {

constexpr int namePadding = 8;
constexpr qsizetype shortestTellingPart = 8;
constexpr int nameFlags = Qt::AlignVCenter | Qt::TextSingleLine;

/// Shortens a test's name in its function, which its neighbours share, before its op and dtype.
QString elidedName(const QString& name, qsizetype functionLength, const QFontMetrics& metrics,
                   int width)
{
    if (metrics.horizontalAdvance(name) <= width)
        return name;
    const qsizetype start = name.startsWith("test_") && functionLength > 5 ? 5 : 0;
    const auto function = (start > 0 ? "…" : "") + name.mid(start, functionLength - start);
    const auto variant = name.mid(functionLength);
    if (variant.isEmpty())
        return metrics.elidedText(function, Qt::ElideMiddle, width);
    const auto head = metrics.elidedText(
        function, Qt::ElideRight, std::max(width - metrics.horizontalAdvance(variant), width / 4));
    return head
           + metrics.elidedText(variant, Qt::ElideMiddle,
                                width - metrics.horizontalAdvance(head) + 1);
}

/// Where the word starts in which a name first differs from the more alike of its neighbours.
qsizetype tellingStart(std::string_view name, std::initializer_list<std::string_view> neighbours)
{
    std::size_t shared = 0;
    for (const auto other : neighbours) {
        const auto same =
            static_cast<std::size_t>(std::ranges::mismatch(name, other).in1 - name.begin());
        shared = same < name.size() ? std::max(shared, same) : shared;
    }
    const auto word = name.substr(0, shared).find_last_of("_-[");
    return word == name.npos ? 0 : toQt(name.substr(0, word)).size();
}

} // namespace

NameHeader::NameHeader(MatrixModel& model, QWidget* parent)
    : QHeaderView(Qt::Vertical, parent), m_model(model)
{
    setAccessibleName(tr("Tests"));
    setSectionResizeMode(Fixed);
    setSectionsClickable(true);
    setMinimumSectionSize(1);
}

void NameHeader::paintEvent(QPaintEvent* event)
{
    QHeaderView::paintEvent(event);
    QPainter(viewport()).fillRect(0, length() - offset(), width(), height(), palette().base());
}

void NameHeader::paintSection(QPainter* painter, const QRect& rect, int line) const
{
    painter->fillRect(
        rect, isSelectedLine(line)
                  ? selectionColour(palette())
                  : palette().color(line % 2 == 0 ? QPalette::Base : QPalette::AlternateBase));
    const QRect room = rect.adjusted(indentOf(line), 0, -namePadding, 0);
    if (m_model.groupAt(line))
        paintGroup(*painter, room, line);
    else
        paintTest(*painter, room, line);
}

void NameHeader::mousePressEvent(QMouseEvent* event)
{
    const int line = logicalIndexAt(event->pos());
    if (line >= 0 && m_model.groupAt(line) && event->button() == Qt::LeftButton
        && event->pos().x() < indentOf(line))
        m_model.toggle(line);
    else
        QHeaderView::mousePressEvent(event);
}

void NameHeader::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const int line = logicalIndexAt(event->pos()); line >= 0)
        m_model.toggle(line);
}

int NameHeader::indentOf(int line) const
{
    const int step = fontMetrics().height();
    return namePadding
           + (m_model.arrangement().grouped ? (m_model.lines()[line].depth + 1) * step : 0);
}

std::string_view NameHeader::testNameAt(int line) const
{
    if (line < 0 || line >= m_model.rowCount() || m_model.groupAt(line))
        return {};
    const Matrix& matrix = *m_model.matrix();
    return matrix.catalog().name(matrix.rows()[m_model.lines()[line].index].test);
}

bool NameHeader::isSelectedLine(int line) const
{
    return std::ranges::any_of(selectionModel()->selection(),
                               [&](const QItemSelectionRange& range) {
                                   return range.top() <= line && line <= range.bottom();
                               });
}

void NameHeader::paintGroup(QPainter& painter, QRect room, int line) const
{
    const RowOutline::Group& group = *m_model.groupAt(line);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink(Hue::Grey, palette()), 1.5));
    painter.translate(room.left() - fontMetrics().height() * 0.65, QRectF(room).center().y());
    painter.rotate(m_model.lines().isOpen(m_model.lines()[line]) ? 90 : 0);
    painter.drawPolyline(QPolygonF({{-2, -4}, {2, 0}, {-2, 4}}));
    painter.restore();

    const auto count = numberForUser(group.testCount);
    painter.setPen(ink(Hue::Grey, palette()));
    painter.drawText(room, nameFlags | Qt::AlignRight, count);
    room.setRight(room.right() - fontMetrics().horizontalAdvance(count) - namePadding);
    const bool isFile = group.level == RowOutline::Group::Level::File;
    painter.setFont(isFile ? bolder(font()) : font());
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(room, nameFlags,
                     painter.fontMetrics().elidedText(toQt(group.label),
                                                      isFile ? Qt::ElideLeft : Qt::ElideMiddle,
                                                      room.width()));
}

/// The name, and in the room that is left its class and file.
void NameHeader::paintTest(QPainter& painter, QRect room, int line) const
{
    const QFontMetrics metrics = fontMetrics();
    const TestCatalog& catalog = m_model.matrix()->catalog();
    const auto row = m_model.lines()[line].index;
    const TestId test = m_model.matrix()->rows()[row].test;
    const auto whole = catalog.name(test);
    const std::string_view function(
        whole.begin(), std::ranges::mismatch(whole, m_model.facets().function(row)).in1);
    auto name = elidedName(toQt(whole), toQt(function).size(), metrics, room.width());
    if (const auto telling = tellingStart(whole, {testNameAt(line - 1), testNameAt(line + 1)});
        !name.contains(toQt(whole).mid(telling + 1, shortestTellingPart)))
        name = elidedName(toQt(whole), telling, metrics, room.width());
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(room, nameFlags, name);

    room.setLeft(room.left() + metrics.horizontalAdvance(name) + 2 * namePadding);
    if (m_model.arrangement().grouped || room.width() < 11 * namePadding)
        return;
    const TestGroup group = catalog.group(catalog.groupOf(test));
    QString place;
    for (const auto file : {group.file, afterLast(group.file, '/'), std::string_view()}) {
        place = placeOfTests({file, group.suites, group.className});
        if (metrics.horizontalAdvance(place) <= room.width())
            break;
    }
    painter.setPen(ink(Hue::Grey, palette()));
    painter.drawText(room, nameFlags | Qt::AlignRight,
                     metrics.elidedText(place, Qt::ElideRight, room.width()));
}

} // namespace crosshatch
