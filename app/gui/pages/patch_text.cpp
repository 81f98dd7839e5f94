#include "app/gui/pages/patch_text.h"

#include "models/items/qt_text.h"
#include "models/triage/cell_keys.h"

namespace crosshatch {
namespace {

constexpr std::size_t mostRadiusLines = 5000;

void addRadiusPart(QStringList& lines, const QString& heading, std::size_t count,
                   const std::function<QString(std::size_t)>& lineOf)
{
    lines << "── " + heading;
    for (std::size_t at = 0; at < std::min(count, mostRadiusLines); ++at)
        lines << lineOf(at);
    lines << (count > mostRadiusLines
                  ? QObject::tr("and %1 more").arg(numberForUser(count - mostRadiusLines))
                  : QString());
}

QString blastRadiusOf(const PatchPreview& patch, const Matrix& matrix)
{
    QStringList lines;
    if (!patch.alsoHidden.empty()) {
        addRadiusPart(lines,
                      QObject::tr("Also hidden, though not selected: %1")
                          .arg(countedForUser(patch.alsoHidden.size(), "result")),
                      patch.alsoHidden.size(), [&](std::size_t at) {
                          const HiddenResult& hidden = patch.alsoHidden[at];
                          return toQt(hidden.column + "  " + std::string(nameOf(hidden.outcome))
                                      + " in " + hidden.run + "  " + hidden.nodeId);
                      });
    }
    addRadiusPart(lines,
                  QObject::tr("Will change: %1").arg(countedForUser(patch.changing.size(), "cell")),
                  patch.changing.size(), [&](std::size_t at) {
                      const auto& [cell, expected] = patch.changing[at];
                      const CellKey key = keyOf(matrix, cell);
                      return toQt(key.column) + "  " + toQt(nameOf(matrix.after(cell).outcome))
                             + " → " + (expected ? toQt(nameOf(*expected)) : QObject::tr("runs"))
                             + "  "
                             + toQt(testLabel({key.file, key.suites, key.className}, key.name));
                  });
    return lines.join('\n');
}

QString summaryOf(const PatchPreview& patch)
{
    if (patch.diff.empty())
        return patch.issueText.empty() ? QObject::tr("There is nothing to change.")
                                       : QObject::tr("The text of an issue, to paste.");
    const auto changes = QObject::tr("Changes %1 in %2, ")
                             .arg(countedForUser(patch.changing.size(), "cell"),
                                  countedForUser(patch.files.size(), "file"));
    return changes
           + (patch.alsoHidden.empty()
                  ? QObject::tr("and hides nothing else.")
                  : QObject::tr("and also hides %1.")
                        .arg(countedForUser(patch.alsoHidden.size(), "other result")));
}

} // namespace

ShownPatch describePatch(const PatchPreview& patch, const PatchOrder& order, const Matrix& matrix)
{
    ShownPatch shown{toQt(patch.text()), summaryOf(patch), blastRadiusOf(patch, matrix),
                     toQt(patch.warnings)};
    if (const auto shortfall = shortfallOf(patch, order); !shortfall.empty())
        shown.warnings.prepend(toQt(shortfall));
    return shown;
}

} // namespace crosshatch
