#include "importers/results/rows/recorded_names.h"

#include "importers/results/rows/stable_names.h"
#include "models/suite/test_identity.h"

#include <algorithm>

namespace crosshatch {

std::shared_ptr<const Recording> recordingOf(const Report& report)
{
    if (!report.recorded)
        return nullptr;
    const StableNames names(report);
    std::vector<std::string> files;
    files.reserve(report.groups.size());
    for (std::uint32_t group = 0; group < report.groups.size(); ++group)
        files.push_back(rowFile(names.fileOf(group)));

    auto recording = std::make_shared<Recording>(report.recorded->recording);
    auto& tests = recording->tests;
    for (const auto& [index, facts] : report.recorded->tests) {
        // The last record of a report that was cut off is dropped.
        if (index >= report.records.size())
            continue;
        const Record& record = report.records[index];
        const auto [stable, withAddresses] = names.nameOf(record);
        const auto name = withAddresses.empty() ? stable : withAddresses;
        tests.emplace_back(recordedKey(files[record.group], names.classOf(record.group), name),
                           facts);
    }
    // Of the tries of a test, one with a cause is kept.
    std::ranges::stable_sort(
        tests, {}, [](auto& one) { return std::pair(one.first, one.second.causes == 0); });
    const auto repeats = std::ranges::unique(tests, {}, [](auto& one) { return one.first; });
    tests.erase(repeats.begin(), repeats.end());
    return recording;
}

} // namespace crosshatch
