#include "app/usecases/results/stored_runs.h"
#include "models/domain/text.h"
#include "tests/support/store_test.h"

#include <random>

namespace crosshatch {
namespace {

std::string recorderProperty(const std::string& name, std::string_view json)
{
    std::string value;
    for (const char c : json)
        value += c == '\'' ? "&quot;" : std::string(1, c);
    return "<property name=\"crosshatch." + name + "\" value=\"" + value + "\"/>";
}

/// The JSON is written with single quotes.
std::string recordedReport(const std::string& run, const std::string& recorded,
                           const std::string& events = "",
                           const std::string& names = R"(classname="test_a" name="test_x")")
{
    return "<testsuites><testsuite name=\"pytest\"><properties>"
           + recorderProperty("run", "{'version':1" + run + "}")
           + recorderProperty("cases", "[{'class':'test_a','name':'test_x'" + recorded + "}]")
           + "</properties><testcase " + names + ">" + events
           + "</testcase></testsuite></testsuites>";
}

class RecordedFactsInReports : public StoreTest {
protected:
    MatrixPtr imported(const std::string& report, const std::string& path = "junit.xml")
    {
        const auto run = "run" + std::to_string(++m_runs);
        m_folder.write(run + "/" + path, report);
        m_import = crosshatch({"import", m_folder / run, "--run", run});
        return m_import.status == 0 ? loadMatrix(m_store, "", run) : nullptr;
    }

    Finished m_import;
    int m_runs = 0;
};

TEST_F(RecordedFactsInReports, CorrectAnOutcomeButNeverMakeAFailureGreen)
{
    const std::string failure = "<failure message=\"wrong\"/>";
    const std::string skipped = "<skipped message=\"no\"/>";
    const std::vector<std::array<std::string, 3>> table{
        {"", ",'outcome':'xpass'", "xpass"},
        {"", ",'outcome':'xfail'", "xfail"},
        {"", ",'outcome':'flaky'", "pass"},
        {"", ",'retried':[{'outcome':'fail'}]", "fail"},
        {"", ",'outcome':'pass','retried':[{'outcome':'pass'}]", "flaky"},
        {skipped, ",'outcome':'pass'", "skip"},
        {skipped, ",'outcome':'pass','subtest_counts':{'skip':1}", "pass"},
        {failure, ",'outcome':'pass','subtest_counts':{'pass':1}", "fail"},
        {failure, ",'outcome':'xfail'", "fail"},
        {failure, ",'retried':[{'outcome':'fail'}]", "fail"},
        {failure, ",'outcome':'xpass'", "xpass"},
    };
    for (const auto& [events, recorded, expected] : table)
        EXPECT_THAT(outcomesIn(*imported(recordedReport("", recorded, events))),
                    ElementsAre("test_x default " + expected))
            << events << recorded;
}

TEST_F(RecordedFactsInReports, TellTheColumn)
{
    const std::string plain = R"(classname="test_a" name="test_x")";
    const std::string onCuda = R"(classname="test_a.TestACUDA" name="test_x_cuda")";
    const std::string onCpu = R"(classname="test_a.TestACPU" name="test_x_cpu")";
    const std::string dynamo = ",'flags':{'PYTORCH_TEST_WITH_DYNAMO':'1'}";
    const std::vector<std::array<std::string, 4>> table{
        {",'accelerator':'rocm'", plain, "junit.xml", "rocm"},
        {",'accelerator':'rocm'", onCuda, "junit.xml", "rocm"},
        {",'versions':{'rocm':'6.4'}", onCuda, "cuda/junit.xml", "rocm"},
        {",'accelerator':'rocm'", onCpu, "junit.xml", "cpu"},
        {",'accelerator':'cpu'", plain, "junit.xml", "cpu"},
        {",'accelerator':'cpu'", plain, "lazy/junit.xml", "lazy"},
        {",'accelerator':'acme'", plain, "junit.xml", "acme"},
        {",'accelerator':'../x'", plain, "junit.xml", "default"},
        {",'accelerator':'cuda'" + dynamo, onCuda, "junit.xml", "cuda/dynamo"},
        {",'accelerator':'cpu'" + dynamo, plain, "cpu-dynamo/junit.xml", "cpu/dynamo"},
    };
    for (const auto& [run, names, path, column] : table)
        EXPECT_EQ(imported(recordedReport(run, "", "", names), path)->columns().at(0).name, column)
            << run << names << path;
}

TEST_F(RecordedFactsInReports, NameNoFileOutsideACheckout)
{
    for (const std::string place : {"/etc/passwd:1", "../secret.py:1", "a/../../b.py:1", "a.py:0",
                                    "a.py:99999999999", "a.py", R"(a\nb.py:1)"}) {
        std::string facts = ",'def':'" + place;
        facts.append("','causes':[{'kind':'call','at':['").append(place);
        facts.append("']},{'kind':'call','at':['a.py:1']}]");
        const auto matrix = imported(recordedReport("", facts));

        const RecordedTest test = matrix->recordedAt({}).value();
        EXPECT_THAT((std::vector{test.definition, test.causes}), ElementsAre("", "")) << place;
        EXPECT_THAT(m_import.err, HasSubstr("names no line inside a checkout"));
    }
}

TEST_F(RecordedFactsInReports, OfANewerRecorderAreLeftOutWithAWarning)
{
    auto report = recordedReport("", ",'outcome':'xpass'");
    report.replace(report.find(":1}"), 3, ":2}");

    EXPECT_THAT(outcomesIn(*imported(report)), ElementsAre("test_x default pass"));
    EXPECT_THAT(m_import.err, HasSubstr("a newer recorder wrote it (format 2)"));
}

TEST_F(RecordedFactsInReports, GiveARunItsCommitOnlyIfTheyAgree)
{
    for (const char digit : {'a', 'b'})
        m_folder.write(std::string("two/") + digit + ".xml",
                       recordedReport(",'commit':'" + std::string(40, digit) + "'", ""));

    EXPECT_THAT(crosshatch({"import", m_folder / "two", "--run", "two"}).err,
                HasSubstr("other reports at another, so the run has none"));
    EXPECT_EQ(loadMatrix(m_store, "", "two")->head().info.commit, "");
}

TEST_F(RecordedFactsInReports, CostNoFailureWhateverBecomesOfThem)
{
    const auto whole = recordedReport(
        ",'accelerator':'cuda'", ",'outcome':'fail','causes':[{'kind':'call','at':['a.py:1']}]",
        "<failure message=\"wrong\"/>");
    const auto first = whole.find("value=") + 7;
    const auto size = whole.find("</properties>") - first;
    std::mt19937 random(16);
    for (int round = 0; round < 40; ++round) {
        auto report = whole;
        report[first + random() % size] = "{}[],:0 x"[random() % 9];

        EXPECT_EQ(imported(report)->after({}).outcome, Outcome::Fail) << report;
    }
}

} // namespace
} // namespace crosshatch
