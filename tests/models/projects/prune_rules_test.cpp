#include "models/projects/prune_rules.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace crosshatch {
namespace {

TEST(PruningRules, ARunGoesOnlyIfEveryRuleLetsIt)
{
    using Names = std::vector<std::string>;
    const std::vector<RunInfo> runs{
        {.id = RunId{1}, .name = "a1", .importedAt = 10, .project = "a"},
        {.id = RunId{2}, .name = "b1", .importedAt = 20, .project = "b"},
        {.id = RunId{3}, .name = "a2", .importedAt = 30, .project = "a"},
        {.id = RunId{4}, .name = "a3", .importedAt = 40, .project = "a"}};
    const std::vector<std::pair<PruneRules, Names>> cases{
        {{.keepNewest = 0}, {"a1", "b1", "a2", "a3"}},
        {{.keepNewest = 1}, {"a1", "a2"}},
        {{.olderThan = std::chrono::seconds(70)}, {"a1", "b1"}},
        {{.keepNewest = 1, .olderThan = std::chrono::seconds(70)}, {"a1"}},
        {{.keepNewest = 1, .among = Names{"a2", "a3"}}, {"a2"}}};

    for (const auto& [rules, answer] : cases) {
        Names names;
        std::ranges::transform(runsToPrune(runs, rules, 100), std::back_inserter(names),
                               &RunInfo::name);
        EXPECT_EQ(names, answer);
    }
}

} // namespace
} // namespace crosshatch
