#pragma once

#include "models/domain/error.h"

#include <QStringList>

#include <vector>

namespace crosshatch {

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QStringList toQt(const std::vector<Diagnostic>& diagnostics);

/// "1 cell", "12,000 cells".
QString countedForUser(std::size_t count, const QString& noun);
QString numberForUser(std::size_t count);

/// Qt takes a tool tip that looks like HTML for HTML. This one shows as the text it is.
QString plainToolTip(const QString& text);

/// In a menu or on a button, a single ampersand would mark a shortcut.
QString plainMenuText(const QString& text);

} // namespace crosshatch
