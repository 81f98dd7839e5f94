#include "importers/dialects/pytorch/results/row_retries.h"

#include "models/domain/test_catalog.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace crosshatch {
namespace {

/// PyTorch gives up on a test when it has failed in this many processes.
constexpr std::size_t mostProcesses = 3;

struct TestRows {
    std::size_t failures = 0;
    std::size_t others = 0;
    bool hasPass = false;
    bool endsInPass = false;
    /// A failing row has reruns, so the job is one that tries failures again.
    bool wasRerun = false;
};

} // namespace

void markRetriedRows(Report& report)
{
    auto& records = report.records;
    if (std::ranges::none_of(records, [](auto& one) { return !one.retried && isRed(one.outcome); }))
        return;
    const auto keyOf = [](const Record& one) { return std::uint64_t{one.group} << 32 | one.name; };
    std::unordered_map<std::uint64_t, TestRows> tests;
    for (std::size_t at = 0; at < records.size(); ++at) {
        if (records[at].retried)
            continue;
        TestRows& rows = tests[keyOf(records[at])];
        const bool failed = isRed(records[at].outcome);
        ++(failed ? rows.failures : rows.others);
        rows.wasRerun |= failed && at > 0 && records[at - 1].retried;
        rows.hasPass |= records[at].outcome == Outcome::Pass;
        rows.endsInPass = records[at].outcome == Outcome::Pass;
    }

    // How often a file ran shows in its tests that never failed.
    const auto fileOf = [&](std::uint64_t key) {
        return unpackGroup(report.groups[static_cast<std::uint32_t>(key >> 32)]).file;
    };
    std::map<std::string_view, std::size_t> roundsOfFile;
    for (const auto& [key, rows] : tests) {
        std::size_t& rounds = roundsOfFile[fileOf(key)];
        rounds = std::max(rounds, rows.failures == 0 ? rows.others : 0);
    }
    for (Record& record : records) {
        if (record.retried || !isRed(record.outcome))
            continue;
        const TestRows& rows = tests[keyOf(record)];
        const auto rounds = roundsOfFile[fileOf(keyOf(record))];
        record.retried = rows.hasPass && rows.others >= rounds
                         && rows.failures <= (mostProcesses - 1) * rows.others
                         && (rows.wasRerun || (rounds > 0 && rows.endsInPass));
    }
}

} // namespace crosshatch
