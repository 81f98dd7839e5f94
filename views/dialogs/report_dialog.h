#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace crosshatch {

/// Topics and formats are as the command line spells them.
struct ReportChoice {
    QStringList topics;
    QString format;
    /// Only the cells that the matrix's filter keeps.
    bool isFiltered = false;
    bool hasNotes = true;
    /// Empty for the clipboard.
    QString file;
};

/// `filter` says what the matrix shows; it is empty if that is everything.
void askForReport(QWidget* parent, bool compares, const QString& filter,
                  const std::function<void(const ReportChoice&)>& chosen);

} // namespace crosshatch
