#include "app/usecases/results/stored_runs.h"
#include "tests/system/pulling/actions_run.h"

namespace crosshatch {
namespace {

using PullingFromGitHub = ActionsRunTest;

std::string markedExpired(const std::string& item)
{
    return R"({"expired":true,)" + item.substr(1);
}

TEST_F(PullingFromGitHub, TakesTheArtifactsOfEveryPageEvenPastAnEmptyOne)
{
    listPages({artifact(1, "results-cpu", m_onePass), "",
               artifact(2, "results-xpu", zipOf({{"test_a.py::T::test_a", Outcome::Fail}}))});

    EXPECT_EQ(pull().head.run, "github-7");

    EXPECT_THAT(outcomesOf("github-7"), UnorderedElementsAre("test_a cpu pass", "test_a xpu fail"));
    EXPECT_EQ(listRuns(m_store).at(0).commit, headCommit);
}

TEST_F(PullingFromGitHub, TellsRocmFromCudaByTheJobsName)
{
    const auto zip = [&](Outcome outcome) {
        return zipOf({{"test_a.py::TestACUDA::test_a_cuda", outcome}});
    };
    const std::string suffix = "-test-default-1-1-linux.gpu_";
    listPages({artifact(1, "test-reports" + suffix + "60000000001.zip", zip(Outcome::Pass)) + ","
               + artifact(2, "test-reports" + suffix + "60000000002.zip", zip(Outcome::Fail)) + ","
               + artifact(3, "test-jsons" + suffix + "60000000002.zip", "the same results")});
    m_service.serve(m_run + "/jobs", R"({"jobs":[{"id":60000000001,"name":")" + cudaJob
                                         + R"("},{"id":60000000002,"name":")" + rocmJob + "\"}]}");

    EXPECT_EQ(warningsOf(pull()), "");

    EXPECT_THAT(outcomesOf("github-7"),
                UnorderedElementsAre("test_a cuda pass", "test_a rocm fail"));
    EXPECT_THAT(m_storage.requests("/blob/3"), IsEmpty());
}

TEST_F(PullingFromGitHub, ATestJobThatFailedWithoutAReportIsRed)
{
    offerOnePass();
    m_service.serve(m_run, R"({"status":"completed","conclusion":"failure","head_sha":"abc"})");
    const auto job = [](const std::string& id, const std::string& name, const std::string& step) {
        return R"({"id":)" + id + R"(,"name":")" + name
               + R"(","conclusion":"failure","steps":[{"conclusion":"failure","name":")" + step
               + "\"}]}";
    };
    m_service.serve(m_run + "/jobs", R"({"jobs":[)" + job("1", "docs", "Run sphinx") + ","
                                         + job("2", "linux-xpu", "Run pytest") + "]}");

    pull();
    EXPECT_THAT(outcomesOf("github-7"),
                UnorderedElementsAre("test_a cpu pass", "linux-xpu xpu error"));

    m_options.only = {"cpu"};
    m_options.run = "some";
    pull();
    EXPECT_THAT(outcomesOf("some"), ElementsAre("test_a cpu pass"));

    listPages({artifact(2, "results-xpu", zipOf({{"test_a.py::T::test_a", Outcome::Fail}}))});
    m_options.only.clear();
    m_options.run.clear();
    pull();
    EXPECT_THAT(outcomesOf("github-7"), ElementsAre("test_a cpu pass", "test_a xpu fail"));
}

TEST_F(PullingFromGitHub, NamesExpiredArtifactsAndKeepsTheRest)
{
    listPages({artifact(1, "results-cpu", m_onePass) + ","
               + markedExpired(artifact(2, "results-xpu", "")) + ","
               + artifact(3, "results-mps", "")});
    m_service.answer("/repos/acme/widgets/actions/artifacts/3/zip", {{"", 410}});

    EXPECT_THAT(warningsOf(pull()),
                HasSubstr("2 artifacts expired or deleted: results-xpu; results-mps"));
    EXPECT_THAT(outcomesOf("github-7"), ElementsAre("test_a cpu pass"));
}

TEST_F(PullingFromGitHub, MakesNoRunOfNothing)
{
    listPages({markedExpired(artifact(1, "results-cpu", ""))});
    EXPECT_THAT(pullError(), AllOf(HasSubstr("found no results"), HasSubstr("expired")));
    listPages({""});
    EXPECT_THAT(pullError(), HasSubstr("no artifacts"));
    listPages({artifact(1, "docs", zipOf("index.rst", "Widgets\n"))});
    EXPECT_THAT(pullError(), AllOf(HasSubstr("github-7"), Not(HasSubstr("/work/"))));

    EXPECT_THAT(listRuns(m_store), IsEmpty());
}

TEST_F(PullingFromGitHub, LeavesOutALargeBuildProductUnlessItIsAskedFor)
{
    listPages({artifact(1, "results-cpu", m_onePass, 900 << 20) + ","
               + artifact(2, "wheel-xpu", zipOf({{"test_b.py::T::test_b"}}), 900 << 20)});

    EXPECT_THAT(warningsOf(pull()), HasSubstr("wheel-xpu"));
    EXPECT_THAT(outcomesOf("github-7"), ElementsAre("test_a cpu pass"));

    m_options.only = {"WHEEL"};
    m_options.run = "asked";
    pull();
    EXPECT_THAT(outcomesOf("asked"), ElementsAre("test_b xpu pass"));
}

TEST_F(PullingFromGitHub, ASecondPullFetchesAndAddsOnlyWhatIsNew)
{
    const auto first = artifact(1, "results-cpu", m_onePass);
    listPages({first});
    pull();
    listPages({first + "," + artifact(2, "results-cpu", zipOf({{"test_b.py::T::test_b"}}))});

    const PullSummary again = pull();

    EXPECT_EQ(again.cachedFiles, 1U);
    EXPECT_EQ(again.head.addedReports, 1U);
    EXPECT_EQ(m_storage.requests("/blob/1").size(), 1U);
    EXPECT_THAT(outcomesOf("github-7"), ElementsAre("test_a cpu pass", "test_b cpu pass"));

    m_options.refresh = true;
    EXPECT_EQ(pull().head.addedReports, 0U);
    EXPECT_EQ(m_storage.requests("/blob/1").size(), 2U);
}

TEST_F(PullingFromGitHub, AnArtifactsNameIsNeverAPath)
{
    listPages({artifact(1, "../../../../../../escaped", m_onePass) + ","
               + artifact(2, (m_folder / "absolute").string(), zipOf({{"test_b.py::T::test_b"}}))
               + "," + artifact(3, std::string(400, 'n'), zipOf({{"test_c.py::T::test_c"}}))});

    EXPECT_EQ(pull().head.addedReports, 3U);

    for (const auto& entry : std::filesystem::recursive_directory_iterator(m_folder.path()))
        EXPECT_NE(entry.path().extension(), ".zip") << entry;
}

TEST_F(PullingFromGitHub, SaysThatARunIsUnfinishedOrUnknown)
{
    offerOnePass();
    m_service.serve(m_run, R"({"status":"in_progress","head_sha":"abc"})");
    EXPECT_THAT(warningsOf(pull()), HasSubstr("has not finished"));

    m_options.target = "8";
    EXPECT_THAT(pullError(), AllOf(HasSubstr("/runs/8"), HasSubstr("private")));
}

TEST_F(PullingFromGitHub, WorksFromTheCommandLine)
{
    offerOnePass();

    const Finished pulled =
        crosshatch({"pull", "github", m_service.url() + "/acme/widgets/actions/runs/7/job/9",
                    "--url", m_service.url() + "/", "--run", "nightly"});

    EXPECT_EQ(pulled.status, 0) << pulled.err;
    EXPECT_THAT(pulled.out, AllOf(HasSubstr("1 file downloaded"), HasSubstr("nightly: 1 report")));
    EXPECT_EQ(crosshatch({"pull", "github", "7"}).status, 2);
}

} // namespace
} // namespace crosshatch
