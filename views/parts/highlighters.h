#pragma once

#include <QPlainTextEdit>

namespace crosshatch {

// Each is a read-only view in a code font, which colours its text.

void showAsPython(QPlainTextEdit& editor);
QPlainTextEdit* diffViewOf(const char* name, const QString& title);
QPlainTextEdit* tracebackViewOf(const char* name, const QString& title);
QPlainTextEdit* linesViewOf(const char* name, const QString& title);

} // namespace crosshatch
