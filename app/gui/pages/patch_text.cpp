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
    const auto addOthers = [&](const QString& heading, const std::vector<HiddenResult>& others) {
        if (others.empty())
            return;
        addRadiusPart(lines, heading.arg(countedForUser(others.size(), "result")), others.size(),
                      [&](std::size_t at) {
                          const HiddenResult& other = others[at];
                          return toQt(other.run.empty()
                                          ? "in no run  " + labelOf(other)
                                          : other.column + "  " + std::string(nameOf(other.outcome))
                                                + " in " + other.run + "  " + other.nodeId);
                      });
    };
    addOthers(QObject::tr("Also changed, though not selected: %1"), patch.alsoHidden);
    addOthers(QObject::tr("Wider edits, if allowed, would also change: %1"), patch.spared);
    if (!patch.leftOut.empty()) {
        addRadiusPart(lines,
                      QObject::tr("Left out: %1").arg(countedForUser(patch.leftOut.size(), "cell")),
                      patch.leftOut.size(), [&](std::size_t at) {
                          const CellKey key = keyOf(matrix, patch.leftOut[at].at);
                          return toQt(key.column + "  " + key.name + ": " + patch.leftOut[at].why);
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
    const auto leftOut = countedForUser(patch.leftOut.size(), "cell");
    if (!patch.issueText.empty())
        return QObject::tr("The text of an issue, to paste.");
    if (patch.diff.empty())
        return patch.leftOut.empty()
                   ? QObject::tr("There is nothing to change.")
                   : QObject::tr("Changes nothing, and leaves out %1.").arg(leftOut);
    const auto changes = QObject::tr("Changes %1 in %2, ")
                             .arg(countedForUser(patch.changing.size(), "cell"),
                                  countedForUser(patch.files.size(), "file"));
    return changes
           + (patch.alsoHidden.empty()
                  ? QObject::tr("and hides nothing else.")
                  : QObject::tr("and also %1.")
                        .arg(countedForUser(patch.alsoHidden.size(), "other result")))
           + (patch.leftOut.empty() ? "" : QObject::tr(" Leaves out %1.").arg(leftOut));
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
