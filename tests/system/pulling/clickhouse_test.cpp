#include "app/usecases/results/stored_runs.h"
#include "models/domain/text.h"
#include "tests/system/pulling/clickhouse_server.h"
#include "tests/system/pulling/pull_test.h"

#include <cstdlib>

namespace crosshatch {
namespace {

class PullingFromClickHouse : public PullTest {
protected:
    void SetUp() override
    {
        if (!ClickHouseServer::isUnpacked())
            GTEST_SKIP() << "run packaging/unpack-clickhouse first";
        m_server.emplace();
        m_options.service = "clickhouse";
        m_options.url = m_server->url();
        m_options.target = headCommit;
    }

    void addJob(int id, const std::string& name, const std::string& commit,
                const std::string& status = "completed") const
    {
        m_server->execute("INSERT INTO workflow_job VALUES (" + std::to_string(id) + ", 'trunk', '"
                          + name + "', '" + status + "', '" + commit + "')");
    }

    /// `event` is "failure", "error", "skipped" or "rerun".
    void addRow(int job, const std::string& test, const std::string& event = {},
                const std::string& type = {})
    {
        std::string columns = "job_id, invoking_file, file, classname, name, time_inserted";
        auto values = std::to_string(job) + ", 'test_a', 'test_a.py', 'TestACUDA', '" + test
                      + "_cuda', " + std::to_string(++m_clock);
        if (!event.empty()) {
            columns += ", `" + event + ".message`, `" + event + ".text`";
            values += R"(, ['it\'s "off" by ½'], ['line 1\nline 2'])";
        }
        if (!event.empty() && event != "rerun") {
            columns += ", `" + event + ".type`";
            values += ", ['" + type + "']";
        }
        m_server->execute("INSERT INTO tests.all_test_runs (" + columns + ") VALUES (" + values
                          + ")");
    }

    std::optional<ClickHouseServer> m_server;
    int m_clock = 1'700'000'000;
    const std::string m_head = "clickhouse-aaaaaaaaaa";
};

TEST_F(PullingFromClickHouse, GivesEveryOutcomeOfTheCommitAndOfNoOther)
{
    addJob(1, cudaJob, headCommit, "in_progress");
    addJob(1, cudaJob, headCommit);
    addJob(2, rocmJob, headCommit);
    addJob(3, cudaJob, baseCommit);
    addJob(4, "xpu / test (default, 1, 1, x)", headCommit, "in_progress");
    addRow(1, "test_a");
    addRow(1, "test_b", "skipped", "pytest.skip");
    addRow(1, "test_c", "skipped", "pytest.xfail");
    addRow(1, "test_d", "rerun");
    addRow(1, "test_e", "error");
    addRow(1, "test_f", "failure");
    addRow(1, "test_f");
    addRow(2, "test_a", "failure");
    addRow(3, "test_of_another_commit");
    addRow(4, "test_of_an_unfinished_job");
    m_options.target = "aaaaaaa";

    EXPECT_THAT(warningsOf(pull()), HasSubstr("1 job still running"));

    const auto matrix = loadMatrix(m_store, "", m_head);
    EXPECT_THAT(outcomesIn(*matrix),
                UnorderedElementsAre("test_a cuda pass", "test_b cuda skip", "test_c cuda xfail",
                                     "test_d cuda flaky", "test_e cuda error", "test_f cuda flaky",
                                     "test_a rocm fail"));
    EXPECT_EQ(matrix->head().info.commit, headCommit);
    const auto attempts = loadAttempts(m_store, *matrix, cellNamed(*matrix, "test_a", "rocm"));
    EXPECT_EQ(attempts.at(0).message, "it's \"off\" by ½");
    EXPECT_EQ(attempts.at(0).traceback, "line 1\nline 2");
}

TEST_F(PullingFromClickHouse, StreamsALargeJobAndFetchesItAgainOnlyOnceItHasGrown)
{
    addJob(1, cudaJob, headCommit);
    m_server->execute("INSERT INTO tests.all_test_runs (job_id, invoking_file, classname, name) "
                      "SELECT 1, 'test_a', 'TestACUDA', concat('test_', toString(number), '_cuda') "
                      "FROM numbers(20000)");
    pull();
    EXPECT_EQ(pull().downloadedFiles, 0U);
    addRow(1, "test_late");
    EXPECT_EQ(pull().downloadedFiles, 1U);

    EXPECT_EQ(listRuns(m_store).at(0).columns.at(0).counts[Outcome::Pass], 20'001U);
}

TEST_F(PullingFromClickHouse, AReadOnlyUserGetsTheMergeBaseToo)
{
    addJob(1, cudaJob, headCommit);
    addJob(2, cudaJob, baseCommit);
    addRow(1, "test_a", "failure");
    addRow(2, "test_a");
    m_server->execute("CREATE TABLE merge_bases ENGINE = Memory AS SELECT '" + headCommit
                      + "' AS sha, '" + baseCommit + "' AS merge_base");
    setenv("CLICKHOUSE_USER", "reader", 1);
    setenv("CLICKHOUSE_PASSWORD", "mistyped", 1);
    EXPECT_THAT(pullError(), AllOf(HasSubstr("Wrong password"), Not(HasSubstr("mistyped"))));

    setenv("CLICKHOUSE_PASSWORD", "s3cret", 1);
    const auto base = pull().base.value().run;

    EXPECT_THAT(changesIn(*loadMatrix(m_store, base, m_head)),
                ElementsAre("test_a cuda regression"));
}

TEST_F(PullingFromClickHouse, SaysWhyThereIsNothingToPull)
{
    EXPECT_THAT(pullError(), HasSubstr("no job of this commit"));

    addJob(1, cudaJob, headCommit);
    EXPECT_THAT(pullError(), HasSubstr("1 job with no rows"));

    m_server->execute("DROP TABLE tests.all_test_runs");
    EXPECT_THAT(pullError(),
                AllOf(HasSubstr("all_test_runs doesn't exist"), Not(HasSubstr("gave up"))));

    addJob(2, cudaJob, "aaaaaaa" + baseCommit.substr(7));
    m_options.target = "aaaaaaa";
    EXPECT_THAT(pullError(), HasSubstr("several commits"));
    EXPECT_THAT(listRuns(m_store), IsEmpty());
}

/// With the keys, the partitions and the further columns that the HUD's own tables have.
class PullingFromTheHudsTables : public PullingFromClickHouse {
protected:
    void SetUp() override
    {
        PullingFromClickHouse::SetUp();
        if (IsSkipped())
            return;
        const std::string fine = " SETTINGS index_granularity = 16";
        for (const std::string& sql : std::vector<std::string>{
                 "DROP TABLE workflow_job",
                 "CREATE TABLE workflow_job (id Int64, workflow_name String, name String, status "
                 "String, head_sha String, conclusion String, run_attempt Int64, created_at "
                 "DateTime, torchci_classification Tuple(line String, rule String)) ENGINE = "
                 "ReplacingMergeTree ORDER BY id"
                     + fine,
                 "CREATE DATABASE materialized_views",
                 "CREATE MATERIALIZED VIEW materialized_views.workflow_job_by_head_sha ENGINE = "
                 "MergeTree ORDER BY head_sha"
                     + fine + " AS SELECT head_sha, id FROM default.workflow_job",
                 "RENAME TABLE tests.all_test_runs TO tests.plain",
                 "ALTER TABLE tests.plain ADD COLUMN status String",
                 "ALTER TABLE tests.plain ADD COLUMN meta Tuple(String, String)",
                 "CREATE TABLE tests.all_test_runs AS tests.plain ENGINE = MergeTree PARTITION BY "
                 "toDate(time_inserted) ORDER BY job_id"
                     + fine})
            m_server->execute(sql);
    }

    void addEndedJob(int id, const std::string& name, const std::string& conclusion,
                     const std::string& line = "") const
    {
        m_server->execute("INSERT INTO workflow_job VALUES (" + std::to_string(id) + ", 'trunk', '"
                          + name + "', 'completed', '" + headCommit + "', '" + conclusion + "', 1, "
                          + std::to_string(m_clock) + ", ('" + line + "', ''))");
    }
};

TEST_F(PullingFromTheHudsTables, NoTableIsScannedWhole)
{
    m_server->execute("INSERT INTO workflow_job (id, head_sha) SELECT number + 100, "
                      "lower(hex(SHA1(toString(number)))) FROM numbers(5000)");
    // Rows of other jobs on the same day, and 90 earlier days whose keys all span our job.
    m_server->execute(
        "INSERT INTO tests.all_test_runs (job_id, time_inserted) SELECT number + 100, "
        "1700000000 FROM numbers(5000)");
    m_server->execute(
        "INSERT INTO tests.all_test_runs (job_id, time_inserted) SELECT "
        "intDiv(number, 90) * 100, 1690000000 - number % 90 * 86400 FROM numbers(1800)");
    addEndedJob(1, cudaJob, "success");
    addRow(1, "test_a");
    setenv("CLICKHOUSE_USER", "frugal", 1);

    for (const std::string& target : {headCommit, headCommit.substr(0, 7)}) {
        m_options.target = target;
        EXPECT_THAT(outcomesOf(pull().head.run), ElementsAre("test_a cuda pass"));
    }
}

TEST_F(PullingFromTheHudsTables, AJobThatCrashedIsRedThoughItsRowsPass)
{
    addEndedJob(1, cudaJob, "cancelled");
    addEndedJob(2, rocmJob, "failure", "FAILED CONSISTENTLY: test/test_b.py::T::test_crash");
    addEndedJob(3, "Upload test stats", "cancelled");
    addRow(1, "test_a");
    addRow(2, "test_a");

    pull();

    EXPECT_THAT(outcomesOf(m_head),
                UnorderedElementsAre("test_a cuda pass", "trunk / " + cudaJob + " cuda error",
                                     "test_a rocm pass", "test_crash rocm fail"));
}

TEST_F(PullingFromTheHudsTables, ADisabledGoogleTestIsNoPass)
{
    addEndedJob(1, cudaJob, "success");
    m_server->execute("INSERT INTO tests.all_test_runs (job_id, classname, name, status, "
                      "time_inserted) VALUES (1, 'T', 'DISABLED_a', 'notrun', 1700000000)");

    EXPECT_THAT(outcomesOf(pull().head.run), ElementsAre("DISABLED_a cuda skip"));
}

/// Replies that version 18 does not give, or not on demand. The job has two rows.
class PullingFromANewerClickHouse : public PullTest {
protected:
    void answerRowsWith(const std::string& rows)
    {
        m_options.service = "clickhouse";
        m_options.target = headCommit;
        m_options.run = "head";
        m_service.handle("/", [rows](const MockRequest& request) {
            if (contains(request.body, "workflow_job"))
                return MockReply{R"({"id":1,"status":"completed","name":")" + rocmJob
                                 + R"(","head_sha":")" + headCommit + "\"}\n"};
            if (contains(request.body, "count()"))
                return MockReply{"{\"job_id\":1,\"total\":2}\n"};
            if (request.body.starts_with("DESCRIBE"))
                return MockReply{
                    R"j({"name":"rerun","type":"Array(Tuple(message String, text String))"})j"};
            return MockReply{contains(request.body, "failure, error, skipped, rerun") ? rows : ""};
        });
    }

    static std::string row(const std::string& name, const std::string& failures = "")
    {
        return R"({"job_id":1,"invoking_file":"test_a","file":"test_a.py","classname":"T","name":")"
               + name + R"(","failure":[)" + failures
               + R"(],"error":[],"skipped":[],"rerun":[]})"
                 "\n";
    }

    const std::string m_exception = "Code: 241. DB::Exception: Memory limit exceeded";
};

TEST_F(PullingFromANewerClickHouse, ReadsNamedTuplesAndBareNumbers)
{
    answerRowsWith(row("test_a")
                   + row("test_b", R"({"type":"","message":")" + m_exception + R"(","text":""})"));

    pull();

    EXPECT_THAT(outcomesOf("head"), ElementsAre("test_a rocm pass", "test_b rocm fail"));
}

TEST_F(PullingFromANewerClickHouse, AFaultAfterTheFirstRowsIsNoShorterResult)
{
    for (const auto& ending :
         {m_exception + "\n", row("test_b").substr(0, 30) + m_exception + "\n",
          R"({"exception": ")" + m_exception + "\"}\n",
          "\r\n__exception__\r\ntag\r\n" + m_exception + "\n48 tag\r\n__exception__\r\n"}) {
        answerRowsWith(row("test_a") + ending);
        EXPECT_THAT(pullError(), HasSubstr(m_exception)) << ending;
    }
    answerRowsWith(row("test_a"));
    EXPECT_THAT(pullError(), HasSubstr("cut short"));
    EXPECT_THAT(listRuns(m_store), IsEmpty());
}

} // namespace
} // namespace crosshatch
