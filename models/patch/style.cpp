#include "models/patch/style.h"

#include "models/domain/text.h"
#include "models/patch/styles/writers.h"

#include <array>

namespace crosshatch {

Silencing& Silencings::add(const Target& target, const std::string& key)
{
    const auto [entry, isNew] = m_indexes.try_emplace(key, m_all.size());
    Silencing& silencing = isNew ? m_all.emplace_back(Silencing{{key}}) : m_all[entry->second];
    silencing.targets.push_back(&target);
    return silencing;
}

std::span<const Style> allStyles()
{
    // A list that the repository keeps for this very mode or device comes before an edit of a test.
    static constexpr std::array styles{
        Style{"marker", writeMarkers},
        Style{"op-set", writeOpEntries},
        Style{"inductor", writeInductorEntries},
        Style{"mps", writeMpsEntries, true, true},
        Style{"copy-tests", writeTestFailures},
        Style{"xpu-list", writeXpuEntries, false, true},
        Style{"xla", writeXlaEntries, false, true},
        Style{"ascend-json", writeAscendEntries, false, true},
        Style{"deselect", writeDeselections, false, true},
        Style{"decorate-info", writeDecorateInfos},
        Style{"decorator", writeDecorators},
        Style{"decorator", writeParameterMarks},
        Style{"decorator", writeOverrides},
        Style{"call", writeSkipCalls},
        Style{"applied", writeAppliedDecorators},
        Style{"decorator", writeCrowdedParameterMarks},
        Style{"disabled-json", writeDisabledEntries, false, true},
    };
    return styles;
}

std::string describeSilencing(const std::string& subject, const Targets& targets)
{
    std::set<std::string> columns;
    std::set<Effect> effects;
    for (const Target* target : targets) {
        columns.insert(target->column);
        effects.insert(target->effect);
    }
    const char* verb = effects.size() > 1               ? "Skip or xfail "
                       : effects.contains(Effect::Skip) ? "Skip "
                                                        : "Xfail ";
    return verb + subject + " on " + joined(columns, ", ");
}

} // namespace crosshatch
