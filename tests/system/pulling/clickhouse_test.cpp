#include "app/workspace/runs/stored_runs.h"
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
        m_options.service = PullService::ClickHouse;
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

/// Replies that version 18 does not give, or not on demand. The job has two rows.
class PullingFromANewerClickHouse : public PullTest {
protected:
    void answerRowsWith(const std::string& rows)
    {
        m_options.service = PullService::ClickHouse;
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
