#include "importers/results/rows/recorded_names.h"

#include "importers/results/rows/stable_names.h"
#include "models/domain/text.h"
#include "models/suite/test_identity.h"

#include <algorithm>
#include <set>

namespace crosshatch {

std::shared_ptr<const Recording> recordingOf(const Report& report)
{
    if (!report.recorded && report.skipPlaces.empty())
        return nullptr;
    const StableNames names(report);
    std::vector<std::string> files;
    files.reserve(report.groups.size());
    for (std::uint32_t group = 0; group < report.groups.size(); ++group)
        files.push_back(rowFile(names.fileOf(group)));

    const auto keyAt = [&](std::size_t index, auto keyOf) {
        const Record& record = report.records[index];
        const auto [stable, withAddresses] = names.nameOf(record);
        return keyOf(files[record.group], names.classOf(record.group),
                     withAddresses.empty() ? stable : withAddresses);
    };

    auto recording =
        std::make_shared<Recording>(report.recorded ? report.recorded->recording : Recording());
    auto& places = recording->skipPlaces;
    std::set<std::pair<std::uint32_t, std::uint32_t>> placesOfClasses;
    for (const auto& [index, place] : report.skipPlaces) {
        // The last record of a report that was cut off is dropped.
        if (index >= report.records.size())
            continue;
        // Most tests share the key of their class, which is then worked out once.
        const Record& record = report.records[index];
        if (names.classOf(record.group).empty() || contains(report.names[record.name], "[")
            || placesOfClasses.emplace(record.group, place).second)
            places.emplace_back(keyAt(index, keyOfSkipPlace),
                                recording->texts.intern(report.places[place]));
    }
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places).begin(), places.end());
    if (!report.recorded)
        return recording;

    auto& tests = recording->tests;
    for (const auto& [index, facts] : report.recorded->tests) {
        if (index < report.records.size())
            tests.emplace_back(keyAt(index, recordedKey), facts);
    }
    // Of the tries of a test, one with a cause is kept.
    std::ranges::stable_sort(
        tests, {}, [](auto& one) { return std::pair(one.first, one.second.causes == 0); });
    const auto repeats = std::ranges::unique(tests, {}, [](auto& one) { return one.first; });
    tests.erase(repeats.begin(), repeats.end());
    return recording;
}

} // namespace crosshatch
