#pragma once

class QPlainTextEdit;

namespace crosshatch {

// Each makes the editor a read-only view in a code font, and colours its text.

void showAsPython(QPlainTextEdit& editor);
void showAsDiff(QPlainTextEdit& editor);
void showAsTraceback(QPlainTextEdit& editor);

void showAsPlainLines(QPlainTextEdit& editor);

} // namespace crosshatch
