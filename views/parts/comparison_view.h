#pragma once

#include "models/triage/failures/side_by_side.h"

#include <QTextEdit>

namespace crosshatch {

/// Two results side by side, with the lines that differ marked, and in them the words.
class ComparisonView : public QTextEdit {
    Q_OBJECT

public:
    ComparisonView();

    /// In place of a comparison: what is going on, or what went wrong.
    void showText(const QString& text);
    void showComparison(const CellComparison& comparison);

private:
    void addSection(const QString& title, const SideBySide& both);
};

} // namespace crosshatch
