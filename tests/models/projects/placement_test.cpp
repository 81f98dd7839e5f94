#include "models/domain/error.h"
#include "models/projects/placement.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace crosshatch {
namespace {

const std::string atlasRoot(40, 'a');
const std::string atlasTip(40, 'b');
const std::string strangeCommit(40, 'c');

Checkout checkoutWith(const std::string& folder, std::vector<std::string> addresses,
                      const std::vector<std::string>& history)
{
    return {folder,
            {std::move(addresses), {}, {folder + "/.git"}},
            false,
            [history](const std::string& id) { return std::ranges::count(history, id) > 0; },
            [history] { return history; },
            [] { return std::set<std::string, std::less<>>{"test_a.py"}; }};
}

/// Of `count` tests, with the ids from `first` on.
RunRecords recordsWith(const std::string& file, std::uint32_t first, std::uint32_t count)
{
    RunRecords records;
    records.texts.nameForms.push_back({file});
    for (std::uint32_t id = first; id < first + count; ++id)
        records.columns["cpu"].push_back({TestId{id}});
    return records;
}

/// The project "atlas" has one run of the tests 0 to 29.
KnownProjects storeWithAtlas()
{
    const std::map<std::string, Checkout> checkouts{
        {"/atlas", checkoutWith("/atlas", {"host/acme/atlas"}, {atlasTip, atlasRoot})},
        {"/fork", checkoutWith("/fork", {"host/ada/atlas", "host/acme/atlas"}, {})},
        {"/copy", checkoutWith("/copy", {}, {atlasRoot})},
        {"/birch", checkoutWith("/birch", {}, {strangeCommit})},
        {"/other/atlas", checkoutWith("/other/atlas", {}, {})}};
    return {{{"atlas", {{"host/acme/atlas"}, {atlasRoot}, {"/atlas"}}}},
            {{.name = "nightly", .project = "atlas", .projectBasis = ProjectBasis::Found}},
            [checkouts](const std::filesystem::path& folder) {
                if (!checkouts.contains(folder))
                    throw Error(folder.string(), "no repository");
                return checkouts.at(folder);
            },
            [](const RunInfo&) { return recordsWith("test_a.py", 0, 30); }};
}

TEST(PlacementRules, TheFirstThatAppliesDecides)
{
    const auto alike = recordsWith("elsewhere.py", 5, 30);
    const auto tracked = recordsWith("test/test_a.py", 100, 1);
    const auto strange = recordsWith("elsewhere.py", 100, 30);
    const std::vector<std::pair<NewResults, std::string>> cases{
        {{.records = alike, .project = " maps ", .repository = "/atlas"}, "maps: it was named"},
        {{.records = strange, .repository = "/fork"}, "atlas: its repository is /fork"},
        {{.records = strange, .repository = "/copy"}, "atlas: its repository is /copy"},
        {{.records = alike, .repository = "/birch"}, "birch: its repository is /birch"},
        {{.records = alike, .repository = "/other/atlas"},
         "atlas-2: its repository is /other/atlas"},
        {{.records = strange, .hostedAs = "Acme/Atlas"}, "atlas: it was pulled from Acme/Atlas"},
        {{.records = strange, .commit = atlasTip, .hostedAs = "a/mirror"},
         "atlas: it was pulled from a/mirror"},
        {{.records = alike, .exported = {"cedar"}}, "cedar: the export says so"},
        {{.records = alike, .commit = strangeCommit, .aroundCurrent = "/birch"},
         "birch: its commit is in /birch"},
        {{.records = tracked, .commit = atlasTip, .aroundCurrent = "/birch"},
         "atlas: that project has its commit"},
        {{.records = tracked, .aroundCurrent = "/birch"}, "birch: its test files are in /birch"},
        {{.records = alike, .aroundResults = "/birch"}, "atlas: it shares 25 tests with nightly"},
        {{.records = strange, .aroundResults = "/birch"}, "birch: it was imported in /birch"},
        {{.records = alike, .commit = strangeCommit}, "default: no repository of it was found;"},
        {{.records = strange, .aroundCurrent = "/birch"},
         "default: no repository of it was found;"},
        {{.records = strange, .aroundResults = "/gone"},
         "default: no repository of it was found (/gone: no repository)"}};

    for (const auto& [results, answer] : cases) {
        const ProjectChoice choice = placeResults(storeWithAtlas(), results);
        EXPECT_THAT(choice.project + ": " + choice.reason, testing::StartsWith(answer));
    }
}

TEST(PlacementRules, AnEarlierRunJoinsByItsCommitItsFolderOrItsTests)
{
    const ProjectChoice atlas{.project = "atlas",
                              .checkout = storeWithAtlas().checkoutAt("/atlas")};
    const SharedTests oneSuite{25, 30, 30};
    const SharedTests half{5, 10, 10};
    const auto upgraded = ProjectBasis::Upgraded;
    const std::vector<std::tuple<RunInfo, SharedTests, bool>> cases{
        {{.commit = atlasRoot}, {}, true},
        {{.commit = "v1"}, {}, false},
        {{.source = "/atlas/results"}, {}, true},
        {{.commit = strangeCommit, .source = "/atlas/results"}, oneSuite, false},
        {{}, oneSuite, true},
        {{}, half, false},
        {{.projectBasis = upgraded}, half, true},
        {{.commit = strangeCommit, .projectBasis = upgraded}, half, false},
        {{.commit = strangeCommit, .projectBasis = upgraded}, oneSuite, true}};

    for (int number = 0; const auto& [earlier, tests, joins] : cases) {
        EXPECT_EQ(joinsProject(earlier, atlas, "v1", [shared = tests] { return shared; }), joins)
            << "case " << number;
        ++number;
    }
}

} // namespace
} // namespace crosshatch
