#pragma once

#include <QPlainTextEdit>

#include <functional>
#include <string_view>

namespace crosshatch {

// Each is a read-only view in a code font, which colours its text.

/// `textAbove` gives the part of the file before the editor's text, in which a string may start.
void showAsPython(QPlainTextEdit& editor, std::function<std::string_view()> textAbove);
/// `formatOf` takes the number of a line, from zero.
void showByLine(QPlainTextEdit& editor, std::function<QTextCharFormat(int)> formatOf);
QPlainTextEdit* diffViewOf(const char* name, const QString& title);
QPlainTextEdit* linesViewOf(const char* name, const QString& title);

} // namespace crosshatch
