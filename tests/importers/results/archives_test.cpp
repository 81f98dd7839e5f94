#include "app/usecases/results/stored_runs.h"
#include "importers/results/bundle.h"
#include "tests/importers/results/opening_test.h"
#include "tests/support/memory_source.h"

#include <random>

namespace crosshatch {
namespace {

class Archives : public OpeningTest {
protected:
    static std::string failuresUnder(const ArchiveLimits& limits, const std::string& bytes)
    {
        MemorySource source(bytes);
        std::string failures;
        readPacked("a", source, {.limits = limits},
                   [&](const Reading& one) { failures += one.failure; });
        return failures;
    }

    const std::string m_pass = pytestReport({{"test_a.py::T::test_a"}});
    const std::string m_fail = pytestReport({{"test_a.py::T::test_a", Outcome::Fail}});
    const PackedFiles m_run{
        {"cpu/junit.xml", m_pass}, {"notes.md", "hello"}, {"xpu/junit.xml", m_fail}};
    const std::vector<std::string> m_outcomes{"test_a cpu pass", "test_a xpu fail"};
};

TEST_F(Archives, EveryPackingGivesWhatTheFolderGivesWhateverItsName)
{
    const auto tar = packed("gnutar", m_run);
    EXPECT_EQ(open(m_run), m_outcomes);

    for (const auto& bytes :
         {packed("zip", m_run), tar, compressed("gzip", tar), compressed("xz", tar),
          compressed("zstd", tar), compressed("bzip2", tar),
          packed("zip", {{"inner.tar.gz", compressed("gzip", tar)}}),
          packed("ustar", {{"inner.zip", packed("zip", m_run)}})}) {
        EXPECT_EQ(open("download", bytes), m_outcomes);
        EXPECT_EQ(m_summary.otherFiles, 1U);
        EXPECT_EQ(warnings(), "");
    }
}

TEST_F(Archives, AnArchivesNameCountsLikeAFolders)
{
    EXPECT_EQ(open({{"results-cpu.zip", packed("zip", {{"a.xml", m_pass}})},
                    {"xpu/a.xml.gz", compressed("gzip", m_fail)}}),
              m_outcomes);
    EXPECT_THAT(m_summary.columns["cpu"], ElementsAre("archive \"results-cpu.zip\""));
}

TEST_F(Archives, WindowsPathsWorkAndResourceForksAreIgnored)
{
    EXPECT_THAT(
        open("a.zip", packed("zip", {{"run\\xpu\\a.xml", m_fail}, {"__MACOSX/._a.xml", "\1"}})),
        ElementsAre("test_a xpu fail"));
    EXPECT_EQ(warnings(), "");
}

TEST_F(Archives, NoPathInsideIsWritten)
{
    const auto target = m_folder / "escaped.xml";

    EXPECT_THAT(open("a.tar", packed("gnutar", {{"../escaped.xml", m_pass}, {target, m_pass}})),
                testing::SizeIs(1));

    EXPECT_FALSE(std::filesystem::exists(target));
}

TEST_F(Archives, ACutKeepsTheEarlierFilesAndTheRestIsNotReported)
{
    const auto whole = packed("zip", m_run);
    open("a.zip", whole);
    const auto base = m_summary.run;

    EXPECT_THAT(open("a.zip", whole.substr(0, whole.find("xpu/junit.xml") + 60)),
                ElementsAre("test_a cpu pass"));

    EXPECT_THAT(warnings(), AllOf(HasSubstr("a.zip/xpu/junit.xml"), HasSubstr("cut off")));
    EXPECT_THAT(changesIn(*loadMatrix(m_store, base, m_summary.run)),
                ElementsAre("test_a xpu not-reported"));
}

TEST_F(Archives, AFileWithAWrongChecksumIsNotBelieved)
{
    auto zip = packed(
        "zip",
        {{"cpu/a.xml", m_pass},
         {"xpu/a.xml", "<testsuite><testcase name='test_a'><failure/></testcase></testsuite>"}},
        "zip:compression=store");
    zip[zip.find("<failure") + 1] = 'g';

    EXPECT_THAT(open("a.zip", zip), ElementsAre("test_a cpu pass"));
    EXPECT_THAT(warnings(), HasSubstr("CRC"));
}

TEST_F(Archives, WhatCannotBeUnpackedIsNamedWithItsCause)
{
    EXPECT_THAT(open({{"cpu/a.xml", m_pass},
                      {"b.7z", packed("7zip", m_run)},
                      {"c.zip", "<html>Expired</html>"}}),
                ElementsAre("test_a cpu pass"));
    EXPECT_THAT(warnings(),
                AllOf(HasSubstr("b.7z: 7z"), HasSubstr("c.zip: named like an archive")));
}

TEST_F(Archives, NestingPastTheLimitIsRefused)
{
    auto bytes = m_pass;
    for (std::size_t layer = 0; layer < ArchiveLimits().layers; ++layer)
        bytes = packed("zip", {{"a", bytes}});

    EXPECT_EQ(failuresUnder({}, bytes), "");
    EXPECT_THAT(failuresUnder({}, packed("zip", {{"a", bytes}})), HasSubstr("nest more than 12"));
}

TEST_F(Archives, SoAreTooManyBytesOrFilesAndTooLongAPath)
{
    const auto swollen =
        compressed("zstd", packed("ustar", {{"zeros", std::string(4'000'000, '\0')}, m_run[0]}));

    EXPECT_EQ(failuresUnder({}, swollen), "");
    EXPECT_THAT(failuresUnder({.freeBytes = 1'000'000}, swollen), HasSubstr("200 times its size"));
    EXPECT_THAT(failuresUnder({.entries = 2}, packed("zip", m_run)),
                HasSubstr("more than 2 files"));
    EXPECT_THAT(failuresUnder({}, packed("zip", {{std::string(5000, 'a'), m_pass}})),
                HasSubstr("longer than 4096"));
}

TEST_F(Archives, ALargeZipIsReadInPartsThatMissNothing)
{
    std::mt19937 random(1);
    std::string filler;
    filler.resize(9'000'000);
    std::generate_n(filler.begin(), 600'000, random);
    const auto zip = packed("zip", {m_run[0], {"core", filler}, m_run[2]});

    EXPECT_EQ(listBundle(m_folder.write("a.zip", zip), {}).files.size(), 2U);
    EXPECT_EQ(open("a.zip", zip), m_outcomes);
    EXPECT_EQ(m_summary.text(), "run1: 2 reports added, 1 other file passed over");
}

} // namespace
} // namespace crosshatch
