#include "importers/dialects/pytorch/unknown_devices.h"

#include "importers/dialects/pytorch/reading/device_lists.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>
#include <map>

namespace crosshatch {
namespace {

std::string_view withoutDtypes(std::string_view name)
{
    for (auto stem = withoutLastDtype(name); stem != name; stem = withoutLastDtype(name))
        name = stem;
    return name;
}

bool mayNameDevice(std::string_view stem, const NameForm& nameForm)
{
    const auto word = afterLast(stem, '_');
    if (std::ranges::count(stem, '_') < 2 || word.size() < 2 || !isLower(word[0])
        || lowered(word) != word || !std::ranges::all_of(word, isAlphanumeric)
        || isKnownBackend(word))
        return false;
    // Inductor's "GPUTests" and the like stand for whichever accelerator there is.
    return nameForm.device == privateUse
           || (word != "gpu"
               && splitClass(nameForm.className, std::vector{std::string(word)}).device == word);
}

struct ClassTally {
    std::string device;
    bool isRuledOut = false;
    /// More speaks for it than the ends of one class's names.
    bool isConfirmed = false;
};

/// By file and class.
using ClassTallies = std::map<std::pair<std::string, std::string>, ClassTally>;

/// Where the column is settled only PRIVATEUSE1 is looked into, since other capitals are then
/// likely an acronym.
void tallyClasses(const TestsOfReport& report, const TestCatalog& catalog,
                  const std::vector<NameForm>& nameForms, ClassTallies& classes)
{
    const auto& [attempts, words, isSettled] = report;
    std::optional<NameFormId> current;
    ClassTally* tally = nullptr;
    for (const Attempt& attempt : attempts) {
        const NameForm& nameForm = nameForms[raw(attempt.nameForm)];
        if (attempt.nameForm != current) {
            current = attempt.nameForm;
            const bool isOpen =
                nameForm.device == privateUse || (nameForm.device.empty() && !isSettled);
            tally = isOpen ? &classes[{nameForm.file, nameForm.className}] : nullptr;
        }
        if (!tally || tally->isRuledOut)
            continue;
        const auto name = catalog.name(attempt.test);
        const auto stem = withoutDtypes(name);
        const auto word = afterLast(stem, '_');
        tally->isRuledOut =
            !nameForm.token.empty()
            || (tally->device.empty() ? !mayNameDevice(stem, nameForm) : tally->device != word);
        tally->device = word;
        tally->isConfirmed |= nameForm.device == privateUse || std::ranges::count(words, word) > 0;
    }
}

} // namespace

std::vector<std::string> findUnknownDevices(std::span<const TestsOfReport> reports,
                                            const TestCatalog& catalog,
                                            const std::vector<NameForm>& nameForms)
{
    ClassTallies classes;
    for (const TestsOfReport& report : reports)
        tallyClasses(report, catalog, nameForms, classes);
    std::map<std::string, int> evidence;
    for (const auto& [name, tally] : classes) {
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
