#include "app/usecases/results/stored_runs.h"
#include "tests/importers/results/opening_test.h"

namespace crosshatch {
namespace {

/// A commit's reply from the HUD, beside the zips of its jobs.
class JobsThatFailed : public OpeningTest {
protected:
    std::string job(const std::string& conclusion, const std::string& line = "", int id = 7,
                    const std::string& more = "") const
    {
        return R"({"id":)" + std::to_string(id) + R"(,"name":")" + m_name + R"(","conclusion":")"
               + conclusion + R"(","failureLines":[)" + (line.empty() ? "" : '"' + line + '"') + "]"
               + more + "}";
    }

    static PackedFiles::value_type reply(const std::string& jobs)
    {
        return {"commit.json", R"({"jobs":[)" + jobs + "]}"};
    }

    static PackedFiles::value_type zip(const ReportedCases& cases, int id = 7,
                                       const std::string& folder = "python-pytest")
    {
        return {"test-reports-test-default-1-2-linux.gpu_" + std::to_string(id) + ".zip",
                packed("zip", {{folder + "/test_a/test_a-1.xml", pytestReport(cases)}})};
    }

    std::vector<std::string> addToRun(const PackedFiles::value_type& file)
    {
        importRuns(m_store, {{{m_folder.write(file.first, file.second)}, "late"}});
        return outcomesIn(*loadMatrix(m_store, "", "late"));
    }

    const std::string m_name = "trunk / linux-rocm / test (default, 1, 2, linux.gpu)";
    const std::string m_jobCell = m_name + " rocm error";
    const std::string m_blame = "FAILED CONSISTENTLY: test/test_a.py::T::test_b";
    const ReportedCases m_green{{"test_a.py::T::test_a"}};
    const ReportedCases m_red{{"test_a.py::T::test_b", Outcome::Fail}};
};

TEST_F(JobsThatFailed, TheTestThatCrashedIsRedBesideThePassingReports)
{
    EXPECT_THAT(open({reply(job("failure", m_blame)), zip(m_green)}),
                ElementsAre("test_a rocm pass", "test_b rocm fail"));
}

TEST_F(JobsThatFailed, OneThatNamesNoTestHasACellOfItsOwn)
{
    for (const auto& [conclusion, words] : PackedFiles{{"failure", "failed"},
                                                       {"timed_out", "timed out"},
                                                       {"cancelled", "cancelled"},
                                                       {" Startup_Failure", "failed"}}) {
        EXPECT_THAT(open({reply(job(conclusion, "exit code 137")), zip(m_green)}),
                    UnorderedElementsAre("test_a rocm pass", m_jobCell));
        EXPECT_THAT(attemptsAt(m_name, "rocm").at(0).message,
                    AllOf(HasSubstr(words), HasSubstr(": exit code 137")));
        EXPECT_THAT(open({reply(job(conclusion))}), ElementsAre(m_jobCell));
    }
    EXPECT_THAT(open({reply(job("success")), zip(m_green)}), ElementsAre("test_a rocm pass"));
}

TEST_F(JobsThatFailed, ItsOwnRedTestsStandForItUnlessItWasCutShort)
{
    EXPECT_THAT(open({reply(job("failure")), zip(m_red)}), ElementsAre("test_b rocm fail"));
    EXPECT_THAT(open({reply(job("failure")), zip({{"test_a.py::T::test_b", Outcome::XPass}})}),
                ElementsAre("test_b rocm xpass"));
    EXPECT_THAT(open({reply(job("failure", m_blame)), zip(m_red, 7, "dist-nccl-init-env")}),
                ElementsAre("test_b rocm/dist-nccl-init-env fail"));

    EXPECT_THAT(open({reply(job("timed_out")), zip(m_red)}), Contains(m_jobCell));
    EXPECT_THAT(
        open({reply(job("failure", "test_z 1/1 failed! Received signal: SIGSEGV")), zip(m_red)}),
        Contains(m_jobCell));
}

TEST_F(JobsThatFailed, AnotherJobsFailureDoesNotStandForIt)
{
    EXPECT_THAT(
        open({reply(job("failure") + "," + job("failure", "", 8)), zip(m_green), zip(m_red, 8)}),
        Contains(m_jobCell));
}

TEST_F(JobsThatFailed, ReportsOfNoKnownJobStandForTheJobsOfTheirBackend)
{
    EXPECT_THAT(open({reply(job("failure")), {"rocm/a.xml", pytestReport(m_red)}}),
                ElementsAre("test_b rocm fail"));
    EXPECT_THAT(open({reply(job("failure")), {"xpu/a.xml", pytestReport(m_red)}}),
                Contains(m_jobCell));
}

TEST_F(JobsThatFailed, AReportThatPassesTheBlamedTestDoesNotClearTheJob)
{
    const ReportedCases cases{{"test_a.py::T::test_b"}, {"test_a.py::T::test_c", Outcome::Fail}};

    open({reply(job("failure", m_blame)), zip(cases)});

    EXPECT_THAT(crosshatch({"matrix", m_summary.run, "--format", "csv"}).out, HasSubstr(m_blame));
}

TEST_F(JobsThatFailed, TheReplyAndTheZipsMayComeInAnyOrder)
{
    EXPECT_THAT(addToRun(reply(job("failure"))), ElementsAre(m_jobCell));
    EXPECT_THAT(addToRun(zip(m_green)), UnorderedElementsAre("test_a rocm pass", m_jobCell));
    EXPECT_THAT(addToRun(zip(m_red)), ElementsAre("test_a rocm pass", "test_b rocm fail"));
}

TEST_F(JobsThatFailed, OnlyANewAttemptTakesItsCellAway)
{
    addToRun(zip(m_green));
    addToRun(reply(job("failure", "", 7, R"(,"runAttempt":1)")));

    EXPECT_THAT(addToRun(reply(job("success", "", 8, R"(,"runAttempt":1)"))), Contains(m_jobCell));
    EXPECT_THAT(addToRun(reply(job("pending", "", 9, R"(,"runAttempt":2)"))), Contains(m_jobCell));
    EXPECT_THAT(addToRun(reply(job("success", "", 9, R"(,"runAttempt":2)"))),
                ElementsAre("test_a rocm pass"));
}

TEST_F(JobsThatFailed, TheTestsThatItNeverReachedAreNotReported)
{
    open({reply(job("success")), zip({m_green[0], {"test_a.py::T::test_z"}})});
    open({reply(job("timed_out")), zip(m_green)});

    EXPECT_THAT(changesIn(*loadMatrix(m_store, "run1", "run2")),
                UnorderedElementsAre(m_name + " rocm new-failure", "test_z rocm not-reported"));
}

TEST_F(JobsThatFailed, OneThatRunsNoTestsIsOnlyListed)
{
    for (const std::string name : {"trunk / linux-rocm / build", "Lint / Test tools",
                                   "Upload test stats / Upload test stats for 12"}) {
        EXPECT_THAT(open({reply(R"({"id":3,"conclusion":"failure","name":")" + name + "\"}"),
                          zip(m_green)}),
                    testing::SizeIs(1));
    }
}

TEST_F(JobsThatFailed, AnOutOfTreeJobThatListsNoFailureIsRedToo)
{
    EXPECT_THAT(open("a.json", R"([{"check_run_id":7,"downstream_repo":"acme/npu","job_name":"test",
                                    "conclusion":"failure","failed_tests_json":""}])"),
                ElementsAre(AllOf(HasSubstr("acme/npu / test"), HasSubstr(" error"))));
}

} // namespace
} // namespace crosshatch
