// Nothing here opens a connection: the links are only parsed.

#include "importers/results/remote/connection.h"
#include "importers/results/remote/download_cache.h"
#include "importers/results/remote/pull_service.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

std::string targetOf(const char* service, const std::string& text, const std::string& project = {})
{
    std::string named;
    const auto error = errorOf([&] {
        const auto target = parsePullTarget(remote::serviceNamed(service), text, project);
        named = target.project + " "
                + (target.number ? std::to_string(target.number) : target.revision);
    });
    return named.empty() ? error : named;
}

TEST(PullTargets, AreReadAsPeoplePasteThem)
{
    EXPECT_EQ(targetOf("github", " https://github.example/a/b/actions/runs/7/job/9?pr=3\n"),
              "a/b 7");
    EXPECT_EQ(targetOf("github", "github.example/api/v3/repos/a/b/actions/runs/7#top"), "a/b 7");
    EXPECT_EQ(targetOf("github", "20000000001", "a/b"), "a/b 20000000001");
    EXPECT_EQ(targetOf("hud", "https://github.example/a/b/pull/12/files"), "a/b 12");
    EXPECT_EQ(targetOf("hud", "https://github.example/a/b/pull/12/commits/ABCDEF0"), "a/b abcdef0");
    EXPECT_EQ(targetOf("hud", "https://hud.example/pr/12"), "pytorch/pytorch 12");
    EXPECT_EQ(targetOf("hud", "https://hud.example/pr/a/b/12"), "a/b 12");
    EXPECT_EQ(targetOf("hud", "release/2.13"), "pytorch/pytorch release/2.13");
    EXPECT_EQ(targetOf("clickhouse", "https://hud.example/a/b/commit/abcdef0"), "a/b abcdef0");
    EXPECT_EQ(parsePullTarget(remote::serviceNamed("hud"), "1234567").revision, "1234567");
    EXPECT_EQ(parsePullTarget(remote::serviceNamed("hud"), "#1234567").number, 1234567);
    EXPECT_EQ(remote::serviceOfLink("https://github.example/a/b/actions/runs/7"), 0);
    EXPECT_EQ(remote::serviceOfLink("https://github.example/a/b/pull/7"), 1);
    EXPECT_EQ(remote::serviceOfLink("7"), std::nullopt);
}

TEST(PullTargets, OfTheWrongKindAreRefused)
{
    EXPECT_THAT(targetOf("github", "7"), HasSubstr("--project"));
    EXPECT_THAT(targetOf("github", "7", "../b"), HasSubstr("OWNER/NAME"));
    EXPECT_THAT(targetOf("github", "https://github.example/a/b/pull/7"), HasSubstr("Actions run"));
    EXPECT_THAT(targetOf("hud", "https://github.example/a/b/actions/runs/7"), HasSubstr("takes"));
    EXPECT_THAT(targetOf("hud", ""), HasSubstr("takes"));
    EXPECT_THAT(targetOf("clickhouse", "abcdef0' OR 1"), HasSubstr("takes"));
    EXPECT_THROW(remote::requireGitHubOfLink({.host = "github.example"}, "api.github.com"), Error);
    EXPECT_NO_THROW(remote::requireGitHubOfLink({.host = "github.com"}, "api.github.com"));
}

TEST(RetryAfter, MayBeSecondsOrADate)
{
    const auto pause = [](const std::string& value) {
        const auto asked = remote::askedPause({429, {{"retry-after", value}}}, 60);
        return asked ? asked->count() : -1;
    };
    EXPECT_EQ(pause("7"), 7);
    EXPECT_EQ(pause("Thu, 01 Jan 1970 00:01:30 GMT"), 30);
    EXPECT_EQ(pause("Thu, 01 Jan 1970 00:00:30 GMT"), 0);
    EXPECT_EQ(pause("soon"), -1);
    EXPECT_EQ(pause("-5"), -1);
}

TEST(TheDownloadCache, DropsWhatWasUsedLongestAgo)
{
    const ScratchFolder folder;
    remote::DownloadCache cache(folder.path(), false);
    const auto run = cache.newFolder("run");
    const auto use = [&](const std::string& key) {
        const auto before = cache.reused();
        cache.place(run, key, key, [](const std::filesystem::path& file) {
            remote::writeDownload(file, "ten bytes.");
            return true;
        });
        return cache.reused() > before;
    };
    use("old");
    use("used");
    for (const auto& file : std::filesystem::directory_iterator(folder / "files"))
        last_write_time(file, file.last_write_time() - std::chrono::hours(1));
    use("used");

    cache.trim(15);

    EXPECT_EQ(contentsOf(run / "old"), "ten bytes.");
    EXPECT_TRUE(use("used"));
    EXPECT_FALSE(use("old"));
}

} // namespace
} // namespace crosshatch
