#include "app/usecases/results/stored_runs.h"
#include "tests/system/pulling/actions_run.h"

#include <cstdlib>

namespace crosshatch {
namespace {

using PullTransport = ActionsRunTest;

constexpr const char* secondaryLimit = R"({"message":"You have exceeded a secondary rate limit."})";
const MockReply challengePage{"<!DOCTYPE html><title>Checking your browser</title>"};

TEST_F(PullTransport, SendsATokenToItsOwnHostAndNeverAlongARedirect)
{
    setenv("GITHUB_TOKEN", "s3cret-token\r\n", 1);
    m_storage.serve("/page2", R"({"artifacts":[)" + artifact(1, "results-cpu", m_onePass) + "]}");
    m_service.answer(m_run, {{"", 301, {{"Location", "/moved"}}}});
    m_service.serve("/moved", m_about);
    m_service.answer(m_run + "/artifacts",
                     {{R"({"artifacts":[]})",
                       200,
                       {{"Link", "<" + m_storage.url() + "/page2>; rel=\"next\""}}}});

    pull();

    for (auto& request : m_service.requests())
        EXPECT_EQ(request.headers["authorization"],
                  request.path == "/moved" ? "" : "Bearer s3cret-token");
    ASSERT_EQ(m_storage.requests().size(), 2U);
    for (const auto& request : m_storage.requests())
        EXPECT_FALSE(request.headers.contains("authorization")) << request.path;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(m_folder.path())) {
        const auto seen =
            entry.path().string() + (entry.is_regular_file() ? contentsOf(entry) : "");
        EXPECT_THAT(seen, Not(HasSubstr("s3cret")));
    }
}

TEST_F(PullTransport, KeepsSecretsOutOfMessages)
{
    setenv("GH_TOKEN", "s3cret-token", 1);
    offerOnePass();
    m_storage.answer("/blob/1", {{"<Error>bad SIGNATURE</Error>", 400}});
    EXPECT_THAT(pullError(), AllOf(HasSubstr("/blob/1: HTTP 400"), Not(HasSubstr("SIGNATURE"))));

    m_service.answer(m_run, {{R"({"message":"Bad credentials: s3cret-token"})", 401}});
    EXPECT_THAT(pullError(), HasSubstr("Bad credentials: ***; check $GITHUB_TOKEN"));

    m_options.url = "http://me:s3cret@" + m_service.url().substr(7);
    EXPECT_THAT(pullError(), AllOf(HasSubstr("environment"), Not(HasSubstr("s3cret"))));

    m_options.url.clear();
    setenv("GH_TOKEN", "s3cret\nX-More: 1", 1);
    EXPECT_THAT(pullError(), AllOf(HasSubstr("$GH_TOKEN"), Not(HasSubstr("s3cret"))));
}

TEST_F(PullTransport, TriesAgainAfterPassingFaults)
{
    offerOnePass();
    m_service.answer(m_run, {{"", 502}, {"", 403, {{"Retry-After", "0"}}}, {"", 429}, {m_about}});
    m_storage.answer("/blob/1", {{.body = m_onePass, .breaksOff = true},
                                 {m_onePass.substr(0, m_onePass.size() - 30)},
                                 {m_onePass}});

    EXPECT_EQ(warningsOf(pull()), "");

    EXPECT_EQ(m_storage.requests().size(), 3U);
    EXPECT_THAT(outcomesOf("github-7"), ElementsAre("test_a cpu pass"));
}

TEST_F(PullTransport, GivesUpAndLaterResumesFromTheCache)
{
    const auto second = zipOf({{"test_b.py::T::test_b"}});
    listPages({artifact(1, "a-cpu", m_onePass) + "," + artifact(2, "b-cpu", second)});
    m_storage.answer("/blob/2", {{"", 503}});

    EXPECT_THAT(pullError(), HasSubstr("/blob/2: gave up at try 5; HTTP 503"));
    EXPECT_EQ(m_storage.requests("/blob/2").size(), 5U);
    EXPECT_THAT(listRuns(m_store), IsEmpty());

    m_storage.serve("/blob/2", second);
    EXPECT_EQ(pull().cachedFiles, 1U);
    EXPECT_EQ(outcomesOf("github-7").size(), 2U);
}

TEST_F(PullTransport, WaitsAsLongAsItIsToldAndCanBeCancelledMeanwhile)
{
    m_service.answer(m_run, {{"", 429, {{"Retry-After", "119"}}}});
    std::stop_source stop;
    std::string lastActivity;
    const auto cancelWhenWaiting = [&](const PullProgress& progress) {
        lastActivity = progress.activity;
        if (lastActivity.ends_with(" s)"))
            stop.request_stop();
    };

    EXPECT_THROW(pullRuns(m_store, m_options, cancelWhenWaiting, stop.get_token()), Cancelled);

    EXPECT_THAT(lastActivity, HasSubstr("trying again in 119 s"));
    EXPECT_EQ(m_service.requests().size(), 1U);
}

TEST_F(PullTransport, DoesNotWaitOutALongRateLimit)
{
    m_service.answer(m_run, {{R"({"message":"API rate limit exceeded"})",
                              403,
                              {{"Date", "Thu, 01 Jan 1970 01:00:00 GMT"},
                               {"X-RateLimit-Remaining", "0"},
                               {"X-RateLimit-Reset", "5400"}}}});

    EXPECT_THAT(pullError(), AllOf(HasSubstr("in 30 minutes"), HasSubstr("set $GITHUB_TOKEN")));
    EXPECT_EQ(m_service.requests().size(), 1U);
}

TEST_F(PullTransport, ASecondaryRateLimitGetsAMinute)
{
    for (const int status : {403, 429}) {
        m_service.answer(m_run, {{secondaryLimit, status, {{"X-RateLimit-Remaining", "4000"}}}});
        std::stop_source stop;
        const auto cancelWhenWaiting = [&](const PullProgress& progress) {
            if (progress.activity.ends_with(" s)")) {
                EXPECT_THAT(progress.activity, HasSubstr("trying again in 60 s"));
                stop.request_stop();
            }
        };
        EXPECT_THROW(pullRuns(m_store, m_options, cancelWhenWaiting, stop.get_token()), Cancelled);
    }
    EXPECT_EQ(m_service.requests().size(), 2U);
}

TEST_F(PullTransport, ARateLimitIsNeverBlamedOnTheToken)
{
    setenv("GITHUB_TOKEN", "sound", 1);
    m_options.retries.firstLimitPause = std::chrono::milliseconds(1);
    offerOnePass();
    m_service.answer(m_run, {{secondaryLimit, 403}, {m_about}});
    EXPECT_EQ(warningsOf(pull()), "");

    m_service.answer(m_run, {{secondaryLimit, 403}});
    EXPECT_THAT(pullError(), AllOf(HasSubstr("secondary rate limit"), Not(HasSubstr("TOKEN"))));
    m_service.answer(m_run, {{"", 403, {{"Retry-After", "600"}}}});
    EXPECT_THAT(pullError(), AllOf(HasSubstr("in 10 minutes"), Not(HasSubstr("TOKEN"))));
    m_service.answer(m_run, {{R"({"message":"Resource not accessible"})", 403}});
    EXPECT_THAT(pullError(), HasSubstr("check $GITHUB_TOKEN"));
}

TEST_F(PullTransport, ACancelledDownloadLeavesNoFileAndNoRun)
{
    listPages({artifact(1, "results-cpu", std::string(8 << 20, 'x'))});
    std::stop_source stop;
    const auto cancelMidway = [&](const PullProgress& progress) {
        if (progress.activity == "Fetching results-cpu (1 MB)")
            stop.request_stop();
    };

    EXPECT_THROW(pullRuns(m_store, m_options, cancelMidway, stop.get_token()), Cancelled);

    for (const auto& entry : std::filesystem::recursive_directory_iterator(m_folder.path()))
        EXPECT_TRUE(entry.is_directory()) << entry;
}

TEST_F(PullTransport, AWebPageIsNeitherAListNorADownload)
{
    offerOnePass();
    m_storage.answer("/blob/1", {challengePage, {m_onePass}});
    EXPECT_THAT(pullError(), HasSubstr("bot challenge"));
    EXPECT_EQ(pull().cachedFiles, 0U);

    m_service.answer(m_run, {challengePage});
    EXPECT_THAT(pullError(), HasSubstr("bot challenge"));
}

TEST_F(PullTransport, RefusesRepliesThatLeadNowhere)
{
    const auto list = m_run + "/artifacts";
    const auto errorFor = [&](const MockReply& reply) {
        m_service.answer(list, {reply});
        return pullError();
    };
    const auto file = "file://" + m_folder.write("list.json", R"({"artifacts":[]})").string();

    EXPECT_THAT(errorFor({R"({"artifacts":[)"}), HasSubstr("no valid JSON"));
    EXPECT_THAT(errorFor({"{}"}), HasSubstr("no list of artifacts"));
    EXPECT_THAT(errorFor({"", 302, {{"Location", list}}}), HasSubstr("redirects without end"));
    EXPECT_THAT(errorFor({"", 302, {{"Location", file}}}), HasSubstr("not safe to follow"));
    EXPECT_THAT(errorFor({R"({"artifacts":[]})", 200, {{"Link", "<" + list + ">; rel=next"}}}),
                HasSubstr("never end"));
}

TEST_F(PullTransport, AServerThatIsNotThereFailsAtOnce)
{
    const ReservedPort closed;
    m_options.url = closed.url();

    EXPECT_THAT(pullError(), AllOf(HasSubstr(m_options.url), Not(HasSubstr("gave up"))));
}

} // namespace
} // namespace crosshatch
