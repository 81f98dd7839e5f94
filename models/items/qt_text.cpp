#include "models/items/qt_text.h"

#include <QLocale>

namespace crosshatch {

QStringList toQt(const std::vector<Diagnostic>& diagnostics)
{
    QStringList lines;
    for (const Diagnostic& diagnostic : diagnostics)
        lines << toQt(diagnostic.text());
    return lines;
}

QString countedForUser(std::size_t count, const QString& noun)
{
    return numberForUser(count) + ' ' + noun + (count == 1 ? "" : "s");
}

QString numberForUser(std::size_t count)
{
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(count));
}

QString plainToolTip(const QString& text)
{
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainMenuText(const QString& text)
{
    return text.simplified().replace('&', "&&");
}

} // namespace crosshatch
