#include "tests/support/store_test.h"
#include "app/usecases/results/notes.h"
#include "app/usecases/results/stored_runs.h"
#include "models/store/byte_stream.h"
#include "models/store/store.h"
#include "models/store/store_writer.h"
#include "tests/support/paths.h"

#include <random>

namespace crosshatch {
namespace {

class Storing : public StoreTest {
protected:
    void execute(const char* sql) const { Database(m_store).execute(sql); }

    const Jobs m_oneFailure{{"cpu", {{"test_a.py::T::test_a", Outcome::Fail, "boom"}}}};
};

TEST_F(Storing, GivesBackEveryResultOfSeveralChunks)
{
    std::mt19937 random(3);
    ReportedCases cases;
    std::vector<std::string> expected;
    for (std::uint32_t number = 0; number < 2 * testsPerChunk + 5; ++number) {
        const auto name = "test_" + std::to_string(10'000 + number);
        cases.push_back({"test_a.py::T::" + name,
                         reportedOutcomes[random() % reportedOutcomes.size()], "why " + name});
        expected.push_back(name + " cpu " + std::string(nameOf(cases.back().outcome)));
    }
    cases.push_back({"test_a.py::T::test_last", Outcome::Fail, "boom"});
    expected.emplace_back("test_last cpu fail");

    const auto matrix = matrixOf({{"cpu", cases}});

    EXPECT_EQ(outcomesIn(*matrix), expected);
    const auto attempts = loadAttempts(m_store, *matrix, cellNamed(*matrix, "test_last", "cpu"));
    ASSERT_EQ(attempts.size(), 1U);
    EXPECT_EQ(attempts[0].message, "boom");
    EXPECT_EQ(attempts[0].traceback, "Traceback of test_last");
    EXPECT_EQ(attempts[0].milliseconds, 250U);
}

TEST_F(Storing, AWriterThatDoesNotCommitLeavesNothing)
{
    Store store(m_store);
    {
        StoreWriter writer(store, [] { return false; });
        writer.createRun("half", "");
        EXPECT_THAT(Store(m_store).runs(), IsEmpty());
    }

    EXPECT_THAT(store.runs(), IsEmpty());
}

TEST(StoredBytes, KeepNumbersOfEveryLengthAndRefuseThosePastALimit)
{
    std::vector<std::uint32_t> values(1000, 127);
    for (int bits = 0; bits < 32; ++bits)
        values.push_back(UINT32_MAX >> bits);
    ByteWriter writer;
    writer.numbers(values);
    writer.numbers(values);
    ByteReader reader(writer.compressed());

    std::vector<std::uint32_t> read(values.size());
    EXPECT_TRUE(reader.numbers(read, 1ULL << 32));
    EXPECT_EQ(read, values);
    EXPECT_FALSE(reader.numbers(read, UINT32_MAX));
    EXPECT_THROW((void)reader.numbers(read, 1ULL << 32), DamagedBlob);
}

TEST(StoredBytes, AFewCannotClaimToBeGigabytes)
{
    const std::string header("\x28\xB5\x2F\xFD\xA0\xFF\xFF\xFF\xF0\x01\0\0", 12);
    EXPECT_THAT([&] { ByteReader{header}; },
                testing::ThrowsMessage<DamagedBlob>(HasSubstr("no valid header")));

    ByteWriter zeros;
    zeros.text(std::string(8 << 20, '\0'));
    EXPECT_EQ(ByteReader(zeros.compressed()).text().size(), 8U << 20);
}

TEST_F(Storing, NamesAreOnlyText)
{
    const std::string name = "x'); DROP TABLE runs; --";
    importRuns(m_store, {{{writeBundle("bundle", m_oneFailure)}, name, "", name}});

    EXPECT_EQ(Store(m_store).findRun(name).value().commit, name);
}

TEST_F(Storing, ANewerStoreIsRefusedUntouched)
{
    importBundle("head", m_oneFailure);
    execute("PRAGMA user_version = 999");
    const auto before = contentsOf(m_store);

    EXPECT_THAT(errorOf([&] { importBundle("next", m_oneFailure); }),
                AllOf(HasSubstr(m_store.string()), HasSubstr("newer")));
    EXPECT_EQ(contentsOf(m_store), before);
}

TEST_F(Storing, AnotherProgramsDatabaseIsRefusedUntouched)
{
    execute("CREATE TABLE theirs (x)");
    const auto before = contentsOf(m_store);

    EXPECT_THAT(errorOf([&] { listRuns(m_store); }), HasSubstr("not a Crosshatch store"));
    EXPECT_EQ(contentsOf(m_store), before);
}

TEST_F(Storing, AFileThatIsNoDatabaseIsRefusedUntouched)
{
    m_folder.write("store.db", "my notes, which are not to be overwritten\n");

    EXPECT_THAT(errorOf([&] { listRuns(m_store); }), HasSubstr(m_store.string()));
    EXPECT_EQ(contentsOf(m_store), "my notes, which are not to be overwritten\n");
}

TEST_F(Storing, ADamagedChunkIsAnErrorAndNotAnAbsentResult)
{
    importBundle("head", m_oneFailure);
    execute("UPDATE chunks SET attempts = substr(attempts, 1, length(attempts) - 3)");

    EXPECT_THAT(errorOf([&] { loadMatrix(m_store, "", "head"); }),
                AllOf(HasSubstr(m_store.string()), HasSubstr("damaged")));
}

/// The fixture holds the example's two runs, as the program stored them at that version.
TEST_F(Storing, AStoreOfVersion3OpensWhole)
{
    execute(contentsOf(sourcePath("tests/fixtures/stores/version-3.sql")).c_str());

    const auto matrix = loadMatrix(m_store, "base", "head");

    EXPECT_EQ(outcomesIn(*matrix).size(), 171U);
    EXPECT_EQ(matrix->head().info.commit, "v2");
    const auto at = cellNamed(*matrix, "test_matmul_bfloat16", "xpu");
    EXPECT_EQ(matrix->change(at), Change::Regression);
    EXPECT_EQ(matrix->reported(at).nodeId(),
              "test/test_linalg.py::TestLinalgXPU::test_matmul_xpu_bfloat16");
    EXPECT_THAT(loadAttempts(m_store, *matrix, at).at(0).traceback, HasSubstr("in test_matmul"));
    const NoteBook notes = loadNoteBook(m_store, *matrix);
    EXPECT_EQ(notes.all().size(), 3U);
    ASSERT_NE(notes.at(at), nullptr);
    EXPECT_EQ(noteSummary(notes.at(at)->text), "investigating: tolerance");
}

/// Version 3 showed both as flaky: a retry in a new process, and a pass in another environment.
TEST_F(Storing, OfTheFlakyTestsOfVersion3OnlyThoseThatWereRetriedStayFlaky)
{
    execute(contentsOf(sourcePath("tests/fixtures/stores/version-3-retries.sql")).c_str());

    const auto matrix = loadMatrix(m_store, "", "head");

    EXPECT_THAT(outcomesIn(*matrix), ElementsAre("test_a cpu pass", "test_a cuda pass",
                                                 "test_b cpu fail", "test_b cuda flaky"));
    EXPECT_EQ(matrix->columns()[0].outcomes[Outcome::Fail], 1U);
    EXPECT_EQ(matrix->columns()[0].outcomes[Outcome::Flaky], 0U);
    EXPECT_EQ(crosshatch({"store", "check"}).status, 0);
}

TEST_F(Storing, AStoreFromBeforeTheFirstReleaseIsRefusedUntouched)
{
    importBundle("head", m_oneFailure);
    execute("PRAGMA user_version = 2");
    const auto before = contentsOf(m_store);

    EXPECT_THAT(errorOf([&] { listRuns(m_store); }), HasSubstr("no release wrote"));
    EXPECT_EQ(contentsOf(m_store), before);
}

} // namespace
} // namespace crosshatch
