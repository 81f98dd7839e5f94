#include "app/usecases/results/stored_runs.h"
#include "importers/results/json/json.h"
#include "models/documents/json_object.h"
#include "models/domain/text.h"
#include "tests/system/pulling/pull_test.h"

#include <cstdlib>
#include <regex>

namespace crosshatch {
namespace {

/// Pull request 12, whose last commit has workflow run 1 and whose merge base has run 2.
class PullingFromTheHud : public PullTest {
protected:
    PullingFromTheHud()
    {
        m_options.service = "hud";
        m_options.target = "12";
        m_service.serve("/api/pytorch/pytorch/pull/12",
                        R"({"shas":[{"sha":"0000000"},{"sha":")" + headCommit + "\"}]}");
        m_service.serve(m_mergeBases, R"([{"merge_base":")" + baseCommit + "\"}]");
        m_service.serve(m_statuses, "[]");
        offerCommit(headCommit, {job(1, 11, cudaJob, "success"), job(1, 12, rocmJob, "failure")});
        offerZips(1, {zip(11, Outcome::Pass), zip(12, Outcome::Fail), zip(10, Outcome::Error)});
        offerCommit(baseCommit, {job(2, 21, cudaJob, "success"), job(2, 22, rocmJob, "success")});
        offerZips(2, {zip(21, Outcome::Pass), zip(22, Outcome::Pass)});
    }

    static std::string job(std::uint64_t run, std::uint64_t id, const std::string& name,
                           const char* conclusion)
    {
        JsonObject job;
        job.add("id", firstJobId + id).add("workflowId", run).add("runAttempt", 1U);
        job.add("jobName", name).add("name", "trunk / " + name).add("conclusion", conclusion);
        return job.text();
    }

    std::string zip(std::uint64_t job, Outcome outcome)
    {
        const auto name =
            "test-reports-test-default-1-1-linux.gpu_" + std::to_string(firstJobId + job) + ".zip";
        m_storage.serve("/" + name, zipOf({{"test_a.py::TestACUDA::test_a_cuda", outcome}}));
        return JsonObject().add("name", name).add("url", m_storage.url() + "/" + name).text();
    }

    void offerCommit(const std::string& commit, const std::vector<std::string>& jobs,
                     const std::string& under = {})
    {
        m_service.serve("/api/pytorch/pytorch/commit/" + (under.empty() ? commit : under),
                        R"({"commit":{"sha":")" + commit + R"("},"jobs":[)" + joined(jobs, ",")
                            + "]}");
    }

    void offerZips(int run, const std::vector<std::string>& zips)
    {
        m_service.serve("/api/artifacts/s3/" + std::to_string(run), "[" + joined(zips, ",") + "]");
    }

    static constexpr std::uint64_t firstJobId = 60'000'000'000;
    const std::string m_mergeBases = "/api/clickhouse/merge_bases";
    const std::string m_statuses = "/api/clickhouse/tests/test_statuses_on_commit";
    const std::string m_head = "pr-12-aaaaaaaaaa";
};

TEST_F(PullingFromTheHud, APullRequestComesWithItsMergeBase)
{
    const PullSummary summary = pull();

    EXPECT_EQ(warningsOf(summary), "");
    EXPECT_EQ(summary.head.run, m_head);
    const auto matrix = loadMatrix(m_store, summary.base.value().run, m_head);
    EXPECT_THAT(changesIn(*matrix), ElementsAre("test_a rocm regression"));
    EXPECT_EQ(matrix->head().info.commit, headCommit);
    EXPECT_EQ(listRuns(m_store).at(0).commit, baseCommit);
    EXPECT_EQ(m_service.requests(m_mergeBases).at(0).query.at("parameters"),
              R"({"shas":[")" + headCommit + R"("],"repo":"pytorch/pytorch"})");
}

TEST_F(PullingFromTheHud, TheHeadIsKeptWhenThereIsNoBaseToBeHad)
{
    m_storage.serve("/junk", zipOf("core", "no report"));
    offerZips(2, {JsonObject()
                      .add("name", "test-reports-x_60000000021.zip")
                      .add("url", m_storage.url() + "/junk")
                      .text()});
    for (const MockReply& reply : {MockReply{"[]"}, MockReply{R"({"error":"timeout"})", 500},
                                   MockReply{R"([{"merge_base":")" + baseCommit + "\"}]"}}) {
        m_service.answer(m_mergeBases, {reply});
        const PullSummary summary = pull();
        EXPECT_FALSE(summary.base);
        EXPECT_THAT(warningsOf(summary), HasSubstr("no base run"));
    }
    EXPECT_EQ(outcomesOf(m_head).size(), 2U);
}

TEST_F(PullingFromTheHud, AShortIdIsAskedForAgainInFull)
{
    offerCommit(headCommit, {}, "aaaaaaa");
    m_options.target = "AAAAAAA";
    m_options.withoutBase = true;
    m_options.only = {"ROCm"};

    pull();

    EXPECT_THAT(outcomesOf("hud-aaaaaaaaaa"), ElementsAre("test_a rocm fail"));
    EXPECT_EQ(listRuns(m_store).size(), 1U);
}

TEST_F(PullingFromTheHud, AJobWhoseReportsExpiredGivesItsStatusesPageByPage)
{
    m_storage.answer("/test-reports-test-default-1-1-linux.gpu_60000000012.zip", {{"", 403}});
    // It gives one row a page, however many were asked for.
    m_service.handle(m_statuses, [](const MockRequest& request) {
        const auto asked = Json::parse(request.query.at("parameters")).value();
        const auto offset = asked["offset"].number();
        if (offset >= 3 || !std::regex_search(rocmJob, std::regex(asked["searchString"].string())))
            return MockReply{"[]"};
        JsonObject row;
        row.add("invoking_file", "test_a").add("classname", "TestACUDA").add("job_name", rocmJob);
        row.add("name", "test_" + std::to_string(offset) + "_cuda");
        return MockReply{"[" + row.add("status", offset == 2 ? "failure" : "success").text() + "]"};
    });

    EXPECT_THAT(warningsOf(pull()), HasSubstr("1 job with no reports left"));

    EXPECT_THAT(outcomesOf(m_head), UnorderedElementsAre("test_a cuda pass", "test_0 rocm pass",
                                                         "test_1 rocm pass", "test_2 rocm fail"));
}

TEST_F(PullingFromTheHud, PagesThatRepeatAreAnError)
{
    offerZips(1, {});
    m_service.serve(m_statuses, R"([{"name":"test_a","status":"success"}])");

    EXPECT_THAT(pullError(), HasSubstr("never end"));
}

TEST_F(PullingFromTheHud, AJobWithNothingElseGivesItsFailureAndNoPasses)
{
    const std::string test = "test/test_a.py::TestACUDA::test_a_cuda";
    offerZips(1, {});
    offerCommit(headCommit,
                {job(1, 11, cudaJob, "success"), job(1, 13, "late / test (x, 1, 1, y)", "pending"),
                 R"({"failureLines":["FAILED CONSISTENTLY: )" + test + R"("],"failureCaptures":[")"
                     + test + "\"]," + job(1, 12, rocmJob, "failure").substr(1)});

    EXPECT_THAT(warningsOf(pull()),
                AllOf(HasSubstr("2 jobs with no results"), HasSubstr("1 job still running")));
    EXPECT_THAT(outcomesOf(m_head), ElementsAre("test_a rocm fail"));
}

TEST_F(PullingFromTheHud, AJobThatCrashedIsRedThoughItsReportsPass)
{
    offerZips(1, {zip(11, Outcome::Pass), zip(12, Outcome::Pass)});
    offerCommit(headCommit, {job(1, 11, cudaJob, "timed_out"),
                             R"({"failureCaptures":["test/test_b.py::T::test_crash"],)"
                                 + job(1, 12, rocmJob, "failure").substr(1)});

    pull();

    EXPECT_THAT(outcomesOf(m_head),
                UnorderedElementsAre("test_a cuda pass", "trunk / " + cudaJob + " cuda error",
                                     "test_a rocm pass", "test_crash rocm fail"));
}

TEST_F(PullingFromTheHud, AKeepGoingJobIsRedAtOnceAndFetchedWhenItEnds)
{
    offerCommit(headCommit, {R"({"durationS":0,)" + job(1, 12, rocmJob, "failure").substr(1)});
    EXPECT_THAT(warningsOf(pull()), HasSubstr("1 job still running"));
    EXPECT_THAT(outcomesOf(m_head), ElementsAre("trunk / " + rocmJob + " rocm error"));

    offerCommit(headCommit, {R"({"durationS":90,)" + job(1, 12, rocmJob, "failure").substr(1)});
    EXPECT_EQ(warningsOf(pull()), "");
    EXPECT_THAT(outcomesOf(m_head), ElementsAre("test_a rocm fail"));
}

TEST_F(PullingFromTheHud, AJobThatAutorevertRestartedIsFetchedWhole)
{
    const auto restart = [](std::uint64_t id, const std::string& name) {
        return R"({"runOrigin":"autorevert","workflowName":"trunk",)"
               + job(3, id, name, "success").substr(1);
    };
    const auto restarts = restart(31, cudaJob) + "," + restart(32, rocmJob);
    const auto whole = job(2, 22, rocmJob, "failure");
    m_service.handle("/api/pytorch/pytorch/commit/" + baseCommit, [=](const MockRequest& request) {
        const bool isOfRun =
            request.query.contains("workflowId") && request.query.at("workflowId") == "2";
        return MockReply{R"({"commit":{"sha":")" + baseCommit + R"("},"jobs":[)"
                         + (isOfRun ? whole : restarts)
                         + R"(],"workflowIdsByName":{"trunk":[{"id":3,"runOrigin":"autorevert"},)"
                           R"({"id":2,"runOrigin":null}]}})"};
    });
    offerZips(2, {zip(22, Outcome::Fail)});
    offerZips(3, {zip(31, Outcome::Pass), zip(32, Outcome::Pass)});

    const PullSummary summary = pull();

    EXPECT_THAT(outcomesOf(summary.base.value().run),
                ElementsAre("test_a cuda pass", "test_a rocm fail"));
    EXPECT_THAT(warningsOf(summary),
                AllOf(HasSubstr("1 job run only by autorevert"), HasSubstr(cudaJob)));
}

TEST_F(PullingFromTheHud, ASlashSurvivesTheAuthedRoute)
{
    // The mock decodes a path once, as that route does before it sends the request on.
    setenv("CROSSHATCH_HUD_TOKEN", "for-the-hud", 1);
    const auto commit = R"({"commit":{"sha":")" + headCommit + R"("},"jobs":[)"
                        + job(1, 11, cudaJob, "success") + "]}";
    m_service.serve("/api/authed/pytorch/pytorch/commit/release%2F2.13", commit);
    m_service.serve("/api/authed/pytorch/pytorch/commit/" + headCommit, commit);
    m_service.serve("/api/authed/artifacts/s3/1", "[]");
    m_service.answer("/api/authed/clickhouse/tests%2Ftest_statuses_on_commit",
                     {{R"([{"classname":"T","name":"test_a","status":"success","job_name":")"
                       + cudaJob + "\"}]"},
                      {"[]"}});
    m_options.target = "release/2.13";
    m_options.withoutBase = true;

    EXPECT_THAT(outcomesOf(pull().head.run), ElementsAre("test_a cuda pass"));
}

TEST_F(PullingFromTheHud, OnlyItsOwnTokenOpensTheAuthedRoute)
{
    setenv("GITHUB_TOKEN", "for-github-alone", 1);
    m_service.answer("/api/pytorch/pytorch/pull/12", {{"<html>Checkpoint</html>", 429}});
    EXPECT_THAT(pullError(),
                AllOf(HasSubstr("bot challenge"), HasSubstr("set $CROSSHATCH_HUD_TOKEN")));
    ASSERT_EQ(m_service.requests().size(), 1U);
    EXPECT_FALSE(m_service.requests().back().headers.contains("authorization"));

    setenv("CROSSHATCH_HUD_TOKEN", "for-the-hud", 1);
    m_service.answer("/api/authed/pytorch/pytorch/pull/12",
                     {{R"({"error":"No write access"})", 403}});
    EXPECT_THAT(pullError(), HasSubstr("HTTP 403: No write access"));
    EXPECT_EQ(m_service.requests().back().headers.at("authorization"), "Bearer for-the-hud");
}

} // namespace
} // namespace crosshatch
