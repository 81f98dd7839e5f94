#include "app/usecases/results/stored_runs.h"
#include "importers/results/archives/unpacking.h"
#include "importers/results/run_builder.h"
#include "models/domain/text.h"
#include "tests/importers/results/opening_test.h"
#include "tests/support/memory_source.h"
#include "tests/support/paths.h"

#include <random>

namespace crosshatch {
namespace {

using Verdicts = std::map<std::string, Outcome>;

/// By row, without a store, which would make thousands of cases slow.
Verdicts verdictsOfBytes(const std::string& name, std::string_view bytes)
{
    TestCatalog catalog;
    RunBuilder builder(catalog, {}, "cpu");
    MemorySource source(bytes);
    readPacked(name, source, {}, [&](const Reading& reading) {
        for (const Report& report : reading.reports)
            builder.add(report);
    });
    const RunRecords run = builder.finish().records;
    Verdicts verdicts;
    for (const auto& [column, attempts] : run.columns) {
        forEachCell(std::span(attempts), [&](std::span<const Attempt> cell) {
            verdicts[catalog.label(cell[0].test)] = verdictOf(cell, run.texts.reports).outcome;
        });
    }
    return verdicts;
}

void expectNoCutMakesAPass(const std::string& name, std::string_view bytes)
{
    const auto whole = verdictsOfBytes(name, bytes);
    ASSERT_GE(whole.size(), 2U) << name;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        for (const auto& [test, outcome] : verdictsOfBytes(name, bytes.substr(0, size))) {
            const auto truth = whole.contains(test) ? whole.at(test) : Outcome::Absent;
            ASSERT_TRUE(!isGreen(outcome) || truth == outcome)
                << name << " cut at " << size << ": " << test;
        }
    }
}

ReportedCases randomCases(std::mt19937& random, const std::string& device, std::size_t count)
{
    constexpr std::array outcomes{Outcome::Pass,  Outcome::Pass, Outcome::Fail,
                                  Outcome::Error, Outcome::Skip, Outcome::XFail};
    ReportedCases cases;
    for (std::size_t at = 0; at < count; ++at) {
        const bool isGenerated = at % 4 != 3;
        auto id = "test_" + std::to_string(random() % 3) + ".py::T";
        id.append(isGenerated ? uppered(device) : "Plain")
            .append("::test_" + std::to_string(at))
            .append(isGenerated ? "_" + device : "");
        cases.push_back({id, outcomes.at(random() % outcomes.size())});
    }
    return cases;
}

TEST(Truncation, NeverTurnsANonPassIntoAPass)
{
    for (const std::string sample :
         {"junit/failure-plus-teardown-error.xml", "junit/rerun-flaky-no-failure.xml",
          "junit/surefire-flaky.xml", "results/pytest.log", "results/unittest.log",
          "results/rows.jsonl", "results/rows.csv", "results/shard.json",
          "results/attempts.report.xml"})
        expectNoCutMakesAPass(sample, contentsOf(sourcePath("tests/fixtures/") + sample));

    std::mt19937 random(3);
    const auto report = pytestReport(randomCases(random, "cpu", 8));
    expectNoCutMakesAPass("a.xml", report);
    expectNoCutMakesAPass("a.zip", packed("zip", {{"a.xml", report}}));
    expectNoCutMakesAPass("a.xml.gz", compressed("gzip", report));
}

class Sharding : public OpeningTest {};

TEST_F(Sharding, NeitherItNorOrderNorPackingChangesTheMatrix)
{
    for (unsigned seed = 0; seed < 6; ++seed) {
        std::mt19937 random(seed);
        PackedFiles whole;
        PackedFiles shards;
        for (const auto& [folder, device] :
             PackedFiles{{"cpu", "cpu"}, {"rocm", "cuda"}, {"acme", "acme"}}) {
            auto cases = randomCases(random, device, 24);
            whole.emplace_back(folder + "/all.xml", pytestReport(cases));
            std::ranges::shuffle(cases, random);
            for (auto begin = cases.begin(), end = begin; begin != cases.end(); begin = end) {
                end = std::ranges::next(begin, static_cast<int>(1 + random() % 9), cases.end());
                shards.emplace_back(folder + "/" + std::to_string(random()) + ".xml",
                                    pytestReport({begin, end}));
            }
        }
        std::ranges::shuffle(shards, random);
        const auto expected = open(whole);
        ASSERT_EQ(expected.size(), 72U);

        EXPECT_THAT(open(shards), testing::UnorderedElementsAreArray(expected)) << seed;
        EXPECT_THAT(open("a.zip", packed("zip", shards)),
                    testing::UnorderedElementsAreArray(expected))
            << seed;
        // Late shards, one import each. A folder is taken for an unknown backend only once some
        // test has named that.
        std::ranges::stable_partition(shards, [](const auto& one) {
            return !one.first.starts_with("acme/") || contains(one.second, "_acme");
        });
        const auto run = "late" + std::to_string(seed);
        for (const auto& [name, bytes] : shards)
            importRuns(m_store, {{{m_folder.write(name, bytes)}, run}});
        EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", run)),
                    testing::UnorderedElementsAreArray(expected))
            << seed;
    }
}

TEST_F(Sharding, ALateShardThatNamesNoDeviceJoinsTheBackendOfItsFolder)
{
    for (const std::string test : {"TACME::test_a_acme", "Plain::test_b"}) {
        const auto report = m_folder.write("acme/" + test.substr(0, 5) + ".xml",
                                           pytestReport({{"test_a.py::" + test}}));
        importRuns(m_store, {{{report}, "late"}});
    }

    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "late")),
                testing::UnorderedElementsAre("test_a acme pass", "test_b acme pass"));
}

} // namespace
} // namespace crosshatch
