#include "app/usecases/results/stored_runs.h"
#include "importers/dialects/pytorch/ci/listed_tests.h"
#include "tests/importers/results/opening_test.h"

namespace crosshatch {
namespace {

class HudFiles : public OpeningTest {
protected:
    static std::string row(const std::string& name, const std::string& more = "", int job = 7)
    {
        return R"({"classname":"TCUDA","name":")" + name
               + R"(_cuda","time":0.5,"invoking_file":"nn.test_a","job_id":)" + std::to_string(job)
               + more + "}\n";
    }

    static std::string job(int id, const std::string& conclusion, const std::string& more = "")
    {
        return R"({"id":)" + std::to_string(id) + R"(,"conclusion":")" + conclusion
               + R"(","failureLines":["FAILED CONSISTENTLY: test/nn/test_a.py::TCUDA::test_b_cuda"])"
               + more + "}";
    }

    std::string refusalOf(const std::string& bytes)
    {
        return errorOf([&] { importRuns(m_store, {{{m_folder.write("file", bytes)}}}); });
    }

    const std::string m_rocm = "trunk / linux-rocm-py3.10 / test (default, 1, 2, linux.rocm.gpu)";
    const std::string m_jobList = R"({"jobs":[{"id":7,"name":")" + m_rocm + "\"}]}";
    const std::vector<std::string> m_three{"test_a cuda pass", "test_b cuda fail",
                                           "test_c cuda xfail"};
};

TEST_F(HudFiles, AnEventMayBeAnObjectAListOrATuple)
{
    const auto rows =
        row("test_a", R"(,"failure":null,"error":[],"skipped":[])")
        + row("test_b", R"(,"failure":{"message":"\u001b[31moff\udc80","text":"trace"})")
        + row("test_c", R"(,"skipped":[["pytest.xfail","",""]])")
        + row("test_d", R"(,"rerun":[["once","trace"]])")
        + row("test_e", R"(,"failure":[{"message":"Failed: Unexpected success"}])")
        + row("test_f", R"(,"error":{})") + row("test_g", R"(,"status":"notrun")");

    EXPECT_THAT(open("rows", compressed("gzip", row("test_a") + rows)),
                ElementsAre("test_a cuda pass", "test_b cuda fail", "test_c cuda xfail",
                            "test_d cuda flaky", "test_e cuda xpass", "test_f cuda error",
                            "test_g cuda skip"));
    const auto attempt = attemptsAt("test_b", "cuda").at(0);
    EXPECT_EQ(std::tie(attempt.message, attempt.traceback, attempt.milliseconds),
              std::tuple("off\uFFFD", "trace", 500U));
    EXPECT_THAT(caveats(), HasSubstr("ROCm looks like CUDA"));
}

TEST_F(HudFiles, EveryFramingOfClickHouseGivesTheSameResults)
{
    const std::string meta =
        R"({"meta":[{"name":"classname"},{"name":"name"},{"name":"error"},{"name":"failure"},{"name":"skipped"}],"data":[)";
    for (
        const std::string& text : std::vector<std::string>{
            meta
                + R"({"classname":"TCUDA","name":"test_a_cuda","error":[],"failure":[],"skipped":[]},
                       {"classname":"TCUDA","name":"test_b_cuda","failure":[{"message":"it's; so"}]},
                       {"classname":"TCUDA","name":"test_c_cuda","skipped":[{"type":"pytest.xfail"}]}],"rows":3})",
            meta
                + R"(["TCUDA","test_a_cuda",[],[],[]],["TCUDA","test_b_cuda",[],[["","it's; so",""]],[]],
                       ["TCUDA","test_c_cuda",[],[],[["pytest.xfail","",""]]]]})",
            R"([{"classname":"TCUDA","name":"test_a_cuda","failure.message":[],"error.message":[],"skipped.message":[]},
                 {"classname":"TCUDA","name":"test_b_cuda","failure.message":["it's; so"]},
                 {"classname":"TCUDA","name":"test_c_cuda","skipped.type":["pytest.xfail"]}])",
            ("classname,name,error,failure,skipped\nTCUDA,test_a_cuda,[],[],[]\n"
             "TCUDA,test_b_cuda,[],\"[('','it\\'s; so','')]\",[]\n"
             "TCUDA,test_c_cuda,[],[],\"[('pytest.xfail','','')]\""),
            ("\xEF\xBB\xBFNightly;;;\r\n\r\nClass Name; NAME ;Error;Failure;Skipped\r\n"
             "TCUDA;test_a_cuda;;;\r\n;;;\r\n"
             "TCUDA;test_b_cuda;;\"[('','it\\'s; so','')]\";[]\r\n"
             "TCUDA;test_c_cuda;[];[];[('pytest.xfail','','')]\r\n")}) {
        EXPECT_EQ(open("export", text), m_three) << text;
        EXPECT_EQ(attemptsAt("test_b", "cuda").at(0).message, "it's; so");
        EXPECT_THAT(warnings(), AllOf(HasSubstr("no column \"rerun\""), Not(HasSubstr("damaged"))));
    }
}

TEST_F(HudFiles, DamageCostsOneRowAndNamesItsLine)
{
    const auto failing = row("test_b", R"(,"failure":{"message":"off"})");
    for (const auto cut : {failing.find("ailure"), failing.find("\"failure")}) {
        EXPECT_THAT(open("rows.jsonl", row("test_a") + failing.substr(0, cut) + "\n" + row("test_c")
                                           + "Code: 241. DB::Exception"),
                    ElementsAre("test_a cuda pass", "test_c cuda pass"));
        EXPECT_THAT(warnings(),
                    AllOf(HasSubstr("rows.jsonl: damaged at line 2"), HasSubstr("line 4")));
        EXPECT_TRUE(m_matrix->head().texts.reports.at(0).damaged);
    }
}

TEST_F(HudFiles, AFirstRowMayBeUntidy)
{
    EXPECT_THAT(
        open("a.jsonl", R"({"classname":" TCUDA ","name":"test_a_cuda ","time":"1","job_id":7})"),
        ElementsAre("test_a cuda pass"));
    EXPECT_THAT(open("a.jsonl", R"({"classname":"T","time":1})"
                                "\n" + row("test_a")),
                ElementsAre("test_a cuda pass"));
    EXPECT_THAT(warnings(), HasSubstr("line 1: a row names no test"));
}

TEST_F(HudFiles, ARetryInOneJobIsFlakyButAPassInAnotherJobIsNone)
{
    const auto failing = row("test_a", R"(,"rerun":{"message":"off"},"failure":{"message":"off"})");

    EXPECT_THAT(open("a.jsonl", row("test_a") + failing), ElementsAre("test_a cuda flaky"));
    EXPECT_THAT(open("a.jsonl", failing + row("test_a", "", 8)), ElementsAre("test_a cuda fail"));
}

TEST_F(HudFiles, AListOfJobsNamesTheColumnOfRowsEvenIfItComesLater)
{
    EXPECT_THAT(open({{"jobs.json", m_jobList}, {"a.jsonl", row("test_a")}}),
                ElementsAre("test_a rocm pass"));
    EXPECT_EQ(attemptsAt("test_a", "rocm").at(0).job, m_rocm);
    open("a.jsonl", row("test_a"));

    const auto late =
        importRuns(m_store, {{{m_folder.write("late.json", m_jobList)}, "run2"}}).front();

    EXPECT_EQ(late.movedReports, 1U);
    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "run2")), ElementsAre("test_a rocm pass"));
}

TEST_F(HudFiles, StatusesSayThatTheyFoldXfailIntoSkip)
{
    std::string rows;
    for (const std::string status : {"failure", "flaky", "skipped", "success", "odd"})
        rows.append(R"({"classname":"T","name":"test_)")
            .append(status)
            .append(R"(","status":")")
            .append(status)
            .append(R"(","job_name":")" + m_rocm + "\"},");

    EXPECT_THAT(open("a.json", "[" + rows + "]"),
                ElementsAre("test_failure rocm fail", "test_flaky rocm flaky",
                            "test_skipped rocm skip", "test_success rocm pass"));
    EXPECT_THAT(caveats(), HasSubstr("xfail as a skip"));
    EXPECT_THAT(warnings(), HasSubstr("unknown status \"odd\""));
}

TEST_F(HudFiles, JobsGiveTheirFailureAndNoPass)
{
    const auto reply = [&](const std::string& conclusion) {
        return R"({"commit":{"sha":"abcdef12"},"jobs":[)"
               + job(7, conclusion, R"(,"name":")" + m_rocm + "\"") + "]}";
    };

    EXPECT_THAT(open("commit.json", reply("failure")), ElementsAre("test_b rocm fail"));
    EXPECT_THAT(caveats(), HasSubstr("no passes"));
    EXPECT_EQ(m_matrix->head().info.commit, "abcdef12");
    EXPECT_THAT(open("commit.json", reply("success")), IsEmpty());
    EXPECT_THAT(changesIn(*loadMatrix(m_store, "run1", "run2")),
                ElementsAre("test_b rocm not-reported"));
    EXPECT_THAT(crosshatch({"jobs", "run2", "--format", "csv"}).out, HasSubstr("success,rocm"));
}

TEST_F(HudFiles, OfAGridOneCommitIsRead)
{
    const auto grid = R"({"shaGrid":[{"sha":"aaaaaaa1","jobs":[{},)"
                      + job(9, "success", R"(,"cellRuns":[)" + job(8, "failure") + "]")
                      + R"(]},{"sha":"bbbbbbb2","jobs":[{},)" + job(7, "failure")
                      + R"(]}],"jobNames":["lint",")" + m_rocm + "\"]}";

    EXPECT_THAT(open("grid.json", grid), IsEmpty());
    EXPECT_EQ(m_matrix->head().facts.jobs.size(), 2U);
    EXPECT_THAT(warnings(), HasSubstr("aaaaaaa1 was read"));
    importRuns(m_store, {{{m_folder / "run1"}, "older", "", "BBBBBBB"}});
    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "older")), ElementsAre("test_b rocm fail"));
}

TEST_F(HudFiles, ListsJoinTheRun)
{
    const std::string disabled =
        R"json({"test_a (__main__.T)":["1","https://example.org/issues/1",["rocm"]]})json";
    open(
        {{"a.jsonl", row("test_a")},
         {"disabled.json", disabled},
         {"old.json",
          R"json({"items":[{"title":"DISABLED test_b (__main__.T)","body":"Platforms: ASAN, xpu"},{"title":"Other"}]})json"},
         {"slow.json", R"json({"test_a (__main__.T)":75.6})json"},
         {"unstable.json",
          R"({"trunk / a":["x","2","https://example.org/issues/2","trunk","a",""]})"}});

    const TestLists& lists = m_matrix->head().facts.lists;
    EXPECT_TRUE(findDisabled(lists, "TCUDA", "test_a_cuda_int8", "rocm", {}));
    EXPECT_FALSE(findDisabled(lists, "TCUDA", "test_a_cuda_int8", "cuda", {}));
    EXPECT_TRUE(findDisabled(lists, "T", "test_b", "cpu/asan", {}));
    EXPECT_EQ(lists.findSlow("T", "test_a"), 76U);
    EXPECT_EQ(findUnstable(lists, "trunk / a"), "https://example.org/issues/2");
    EXPECT_THAT(refusalOf(disabled), HasSubstr("add it to a run with --run"));
}

TEST_F(HudFiles, WhatHoldsNoOutcomesIsRefusedWithTheReason)
{
    EXPECT_THAT(refusalOf(R"({"error":"Write permissions required"})"),
                HasSubstr("error reply, not results: Write"));
    EXPECT_THAT(refusalOf(R"({"classname":"T","tests":5,"successes":2,"skipped":3})"),
                HasSubstr("counts"));
    EXPECT_THAT(refusalOf("classname,name,file,time\nT,test_a,a.py,1\n"), HasSubstr("no outcome"));
    EXPECT_THAT(refusalOf(R"({"classname":"T","name":"a","file":"a.py","time":1,"skipped":[]})"),
                HasSubstr("no outcome"));
    EXPECT_THAT(errorOf([&] { open("a.csv", R"("T","test_a","[]")"); }), HasSubstr("CSVWithNames"));
    EXPECT_THAT(refusalOf("[]"), HasSubstr("no rows"));
    EXPECT_THAT(refusalOf(R"({"classname":"T","na)"), HasSubstr("cut off"));
}

TEST_F(HudFiles, AscendsShardsKeepTheirXfailsAndCrashes)
{
    const auto one = [](const std::string& name, const std::string& rest) {
        return R"({"nodeid":"test/test_a.py::TPRIVATEUSE1::)" + name + R"(_npu","status":)" + rest
               + "}";
    };
    const auto cases = R"("cases":[)" + one("test_a", R"("passed")") + ","
                       + one("test_b", R"("passed","message":"xfailed: expected failure")") + ","
                       + one("test_c", R"("timeout")") + "]}\n";

    EXPECT_THAT(open("shard.json", R"({"shard_type":"core","total_cases":3,"passed":2,)" + cases),
                ElementsAre("test_a npu pass", "test_b npu xfail", "test_c npu error"));
    EXPECT_THAT(caveats(), HasSubstr("xfail as a pass"));
    EXPECT_THAT(
        open(
            "shard.jsonl",
            R"({"test_file":"test_a.py","return_code":1,)" + cases
                + R"({"test_file":"nn/test_z.py","return_code":-11,"message":"SIGSEGV","cases":[]})"),
        UnorderedElementsAre("test_a npu pass", "test_b npu xfail", "test_c npu error",
                             "nn.test_z npu error"));
    EXPECT_EQ(warnings(), "");
}

} // namespace
} // namespace crosshatch
