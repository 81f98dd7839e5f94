#include "importers/results/columns/unknown_devices.h"

#include "models/domain/backend.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string_view withoutDtypes(std::string_view name)
{
    for (auto stem = withoutLastDtype(name); stem != name; stem = withoutLastDtype(name))
        name = stem;
    return name;
}

bool mayNameDevice(std::string_view stem, const Spelling& spelling)
{
    const auto word = afterLast(stem, '_');
    if (std::ranges::count(stem, '_') < 2 || word.size() < 2 || !isLower(word[0])
        || lowered(word) != word || !std::ranges::all_of(word, isAlphanumeric)
        || isKnownBackend(word))
        return false;
    // Inductor's "GPUTests" and the like stand for whichever accelerator there is.
    return spelling.device == privateUse
           || (word != "gpu"
               && splitClass(spelling.className, std::vector{std::string(word)}).device == word);
}

} // namespace

void UnknownDeviceFinder::examine(std::span<const Attempt> attempts,
                                  const std::vector<std::string>& words, bool isSettled)
{
    std::optional<SpellingId> current;
    ClassTally* tally = nullptr;
    for (const Attempt& attempt : attempts) {
        const Spelling& spelling = m_spellings[raw(attempt.spelling)];
        if (attempt.spelling != current) {
            current = attempt.spelling;
            const bool isOpen =
                spelling.device == privateUse || (spelling.device.empty() && !isSettled);
            tally = isOpen ? &m_classes[{spelling.file, spelling.className}] : nullptr;
        }
        if (!tally || tally->isRuledOut)
            continue;
        const auto name = m_catalog.name(attempt.test);
        const auto stem = withoutDtypes(name);
        const auto word = afterLast(stem, '_');
        tally->isRuledOut =
            !spelling.token.empty()
            || (tally->device.empty() ? !mayNameDevice(stem, spelling) : tally->device != word);
        tally->device = word;
        tally->isConfirmed |= spelling.device == privateUse || std::ranges::count(words, word) > 0;
    }
}

std::vector<std::string> UnknownDeviceFinder::devices() const
{
    std::map<std::string, int> evidence;
    for (const auto& [name, tally] : m_classes) {
        if (!tally.isRuledOut && !tally.device.empty())
            evidence[tally.device] += tally.isConfirmed ? 2 : 1;
    }
    std::vector<std::string> found;
    for (const auto& [device, weight] : evidence) {
        if (weight >= 2)
            found.push_back(device);
    }
    return found;
}

} // namespace crosshatch
