#include "views/parts/comparison_view.h"

#include "models/items/qt_text.h"
#include "views/theme.h"

#include <QTextTable>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

namespace crosshatch {
namespace {

/// The layout of a table is slow.
constexpr std::size_t mostComparedLines = 600;
constexpr qsizetype longestComparedLine = 2000;

/// The characters of `text` that are left when the whole words that it shares with `other` are
/// taken off both its ends.
std::pair<qsizetype, qsizetype> differingStretch(const QString& text, const QString& other)
{
    qsizetype start = std::ranges::mismatch(text, other).in1 - text.begin();
    qsizetype end = text.size();
    for (qsizetype otherEnd = other.size();
         end > start && otherEnd > start && text[end - 1] == other[otherEnd - 1]; --otherEnd)
        --end;
    while (start > 0 && start < end && text[start - 1].isLetterOrNumber())
        --start;
    while (end < text.size() && start < end && text[end].isLetterOrNumber())
        ++end;
    return {start, end};
}

void fillComparedCell(QTextTableCell cell, const std::string& line,
                      const std::optional<std::string>& other, std::optional<Hue> mark,
                      const QPalette& palette)
{
    const auto text =
        toQt(line).left(longestComparedLine) + (toQt(line).size() > longestComparedLine ? "…" : "");
    QTextCharFormat plain;
    plain.setFont(codeFont());
    QTextCharFormat strong = plain;
    QTextTableCellFormat ofCell = cell.format().toTableCellFormat();
    ofCell.setRightPadding(12);
    if (mark) {
        ofCell.setBackground(tint(*mark, palette));
        strong.setBackground(mixed(palette.color(QPalette::Base), ink(*mark, palette), 0.35F));
    }
    cell.setFormat(ofCell);
    const auto [start, end] =
        mark && other ? differingStretch(text, toQt(*other)) : std::pair<qsizetype, qsizetype>();
    QTextCursor cursor = cell.firstCursorPosition();
    cursor.insertText((!mark ? "  " : cell.column() == 0 ? "− " : "+ ") + text.left(start), plain);
    cursor.insertText(text.mid(start, end - start), strong);
    cursor.insertText(text.mid(end), plain);
}

} // namespace

ComparisonView::ComparisonView()
{
    setObjectName("comparison");
    setAccessibleName(tr("Comparison"));
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTabChangesFocus(true);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
}

void ComparisonView::showText(const QString& text)
{
    clear();
    textCursor().insertText(text, QTextCharFormat());
}

void ComparisonView::showComparison(const CellComparison& comparison)
{
    clear();
    QTextCursor batch(document());
    batch.beginEditBlock();
    addSection(tr("Message"), comparison.messages);
    addSection(tr("Source of the test"), comparison.sources);
    addSection(tr("Traceback"), comparison.tracebacks);
    batch.endEditBlock();
    moveCursor(QTextCursor::Start);
}

void ComparisonView::addSection(const QString& title, const SideBySide& both)
{
    const auto differing = static_cast<std::size_t>(std::ranges::count_if(
        both.lines, [](const PairedLine& line) { return line.left != line.right; }));
    const auto verdict = !both.isComparable ? tr("cannot be compared")
                         : differing == 0
                             ? tr("the same")
                             : tr("%1 different").arg(countedForUser(differing, "line"));
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    QTextCharFormat heading;
    heading.setFont(bolder(font()));
    cursor.insertText(title + ": " + verdict, heading);

    const auto lines = std::span(both.lines).first(std::min(both.lines.size(), mostComparedLines));
    const int captions = both.leftCaption.empty() && both.rightCaption.empty() ? 0 : 1;
    QTextTableFormat format;
    format.setBorder(0);
    format.setCellSpacing(0);
    format.setCellPadding(1);
    format.setTopMargin(4);
    format.setBottomMargin(12);
    format.setColumnWidthConstraints(
        QList<QTextLength>(2, QTextLength(QTextLength::PercentageLength, 50)));
    QTextTable* table =
        cursor.insertTable(std::max(captions + static_cast<int>(lines.size()), 1), 2, format);
    QTextCharFormat quiet;
    quiet.setFont(font());
    quiet.setForeground(ink(Hue::Grey, palette()));
    table->cellAt(0, 0).firstCursorPosition().insertText(toQt(both.leftCaption), quiet);
    table->cellAt(0, 1).firstCursorPosition().insertText(toQt(both.rightCaption), quiet);
    for (int row = captions; const auto& [left, right] : lines) {
        const bool differs = both.isComparable && left != right;
        if (left)
            fillComparedCell(table->cellAt(row, 0), *left, right,
                             differs ? std::optional(Hue::Amber) : std::nullopt, palette());
        if (right)
            fillComparedCell(table->cellAt(row, 1), *right, left,
                             differs ? std::optional(Hue::Blue) : std::nullopt, palette());
        ++row;
    }
    cursor.movePosition(QTextCursor::End);
    if (lines.size() < both.lines.size())
        cursor.insertText(
            tr("The first %1 of %2 are shown.\n")
                .arg(numberForUser(lines.size()), countedForUser(both.lines.size(), "line")),
            quiet);
}

} // namespace crosshatch
