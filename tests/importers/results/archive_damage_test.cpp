#include "app/usecases/results/stored_runs.h"
#include "importers/results/archives/unpacking.h"
#include "tests/importers/results/opening_test.h"
#include "tests/support/memory_source.h"

#include <zstd.h>

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

class ArchiveDamage : public OpeningTest {
protected:
    struct Unpacked {
        std::set<std::string> passes;
        std::size_t results = 0;
        bool isDamaged = false;
    };

    static Unpacked unpack(const std::string& name, std::string_view bytes)
    {
        MemorySource source(bytes);
        Unpacked found;
        readPacked(name, source, {}, [&](const Reading& reading) {
            for (const Report& report : reading.reports) {
                found.isDamaged |= report.info.damaged;
                found.results += report.records.size();
                for (const Record& record : report.records) {
                    if (isGreen(record.outcome))
                        found.passes.emplace(report.names[record.name]);
                }
            }
        });
        return found;
    }

    /// libarchive writes zstd with no checksum, unlike the zstd program.
    static std::string checked(const std::string& filter, const std::string& bytes)
    {
        if (filter != "zstd")
            return compressed(filter, bytes);
        const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                              ZSTD_freeCCtx);
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
        std::string frame(ZSTD_compressBound(bytes.size()), '\0');
        frame.resize(
            ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size()));
        return frame;
    }

    /// The data is sound, and the checksum of the last member is not.
    static std::string withWrongChecksum(std::string gzip)
    {
        gzip[gzip.size() - 8] ^= 1;
        return gzip;
    }

    const std::string m_first =
        pytestReport({{"test_a.py::T::test_a"}, {"test_a.py::T::test_red", Outcome::Fail}});
    const std::string m_second = pytestReport({{"test_b.py::T::test_b"}});
    const PackedFiles m_files{{"cpu/a.xml", m_first}, {"cpu/b.xml", m_second}};
    const std::string m_tar = packed("ustar", m_files);
    const std::set<std::string> m_passes{"test_a", "test_b"};
    const PackedFiles m_filters{
        {"gzip", ".gz"}, {"xz", ".xz"}, {"zstd", ".zst"}, {"bzip2", ".bz2"}};
};

TEST_F(ArchiveDamage, AWrongGzipChecksumCostsAllThatItCoversAndNoMore)
{
    // The checksum comes long after the reports, and after the end of the tar.
    auto files = m_files;
    files.emplace_back("core", std::string(300'000, 'x'));
    const auto bad = withWrongChecksum(compressed("gzip", packed("ustar", files)));
    const auto sound = pytestReport({{"test_c.py::T::test_c"}});
    open({{"a.tgz", compressed("gzip", m_tar)}, {"cpu/c.xml", sound}});

    EXPECT_THAT(open({{"a.tgz", bad}, {"cpu/c.xml", sound}}), ElementsAre("test_c cpu pass"));

    EXPECT_EQ(m_summary.warnings.size(), 1U);
    EXPECT_THAT(warnings(), HasSubstr("a.tgz: the archive is damaged (gzip: incorrect data check"));
    EXPECT_THAT(changesIn(*loadMatrix(m_store, "run1", "run2")),
                UnorderedElementsAre("test_a cpu not-reported", "test_red cpu not-reported",
                                     "test_b cpu not-reported"));
    for (const char* format : {"ustar", "zip"}) {
        EXPECT_THAT(open("outer", packed(format, {{"a.tgz", bad},
                                                  {"b.xml.gz",
                                                   withWrongChecksum(compressed("gzip", m_second))},
                                                  {"cpu/c.xml", sound}})),
                    ElementsAre("test_c cpu pass"));
    }
}

TEST_F(ArchiveDamage, AZipsChecksumCoversTheTarInsideIt)
{
    auto zip =
        packed("zip", {{"a.tar", m_tar + std::string(100'000, '\0')}}, "zip:compression=store");
    zip[zip.find("<failure") + 1] = 'g';
    zip[zip.find("</failure") + 2] = 'g';

    const auto found = unpack("a.zip", zip);

    EXPECT_THAT(found.passes, IsEmpty());
    EXPECT_TRUE(found.isDamaged);
}

TEST_F(ArchiveDamage, AllStreamsOfAFileAreReadAndNoneIsDroppedSilently)
{
    const auto row = [](const std::string& name) {
        return R"({"classname":"T","name":")" + name + R"(","time":1,"file":"a.py"})" + "\n";
    };
    for (const auto& [filter, suffix] : m_filters) {
        const auto first = checked(filter, row("test_a"));
        const auto second = checked(filter, row("test_b"));
        const auto whole = unpack("a.jsonl" + suffix, first + second);
        EXPECT_EQ(whole.passes, m_passes) << filter;
        EXPECT_FALSE(whole.isDamaged) << filter;
        EXPECT_TRUE(unpack("a.jsonl" + suffix, first + "?" + second.substr(1)).isDamaged) << filter;
    }
    const auto first = compressed("gzip", row("test_a"));
    const auto second = compressed("gzip", row("test_b"));
    EXPECT_THAT(unpack("a.gz", withWrongChecksum(first) + second).passes, IsEmpty());
    EXPECT_THAT(unpack("a.gz", first + withWrongChecksum(second)).passes, IsEmpty());
    EXPECT_FALSE(unpack("a.gz", first + second + std::string(40'000, '\0')).isDamaged);
}

TEST_F(ArchiveDamage, NoChangedBitGivesAFalsePassOrASilentLoss)
{
    PackedFiles archives{{"deflated.zip", packed("zip", m_files)},
                         {"stored.zip", packed("zip", m_files, "zip:compression=store")}};
    for (const auto& [filter, suffix] : m_filters)
        archives.emplace_back("a.tar" + suffix, checked(filter, m_tar));
    for (const auto& [name, whole] : archives) {
        for (std::size_t at = 0; at < whole.size(); ++at) {
            auto bytes = whole;
            bytes[at] = static_cast<char>(bytes[at] ^ (1 << (at % 8)));
            const auto found = unpack(name, bytes);
            EXPECT_TRUE(std::ranges::includes(m_passes, found.passes)) << name << " at " << at;
            EXPECT_TRUE(found.isDamaged || found.results == 3) << name << " at " << at;
        }
    }
}

TEST_F(ArchiveDamage, ACutAtAnyByteIsNoticed)
{
    // A long path takes a header of its own, after which a tar may be cut too.
    const PackedFiles files{m_files[0], {std::string(120, 'b') + ".xml", m_second}};
    PackedFiles archives{{"a.zip", packed("zip", files)}};
    for (const auto& [filter, suffix] : m_filters)
        archives.emplace_back("a.tar" + suffix, checked(filter, m_tar));
    for (const char* format : {"pax", "gnutar"})
        archives.emplace_back("a.tar", packed(format, files));
    for (const auto& [name, whole] : archives) {
        ASSERT_FALSE(unpack(name, whole).isDamaged) << name;
        // A tar's end is two blocks of zeros, of which some programs write one. A zip's directory
        // only repeats what its entries say.
        const auto needed = name == "a.tar"   ? whole.size() - 512
                            : name == "a.zip" ? whole.find("PK\1\2")
                                              : whole.size();
        for (std::size_t size = 0; size < needed; ++size) {
            const auto found = unpack(name, std::string_view(whole).substr(0, size));
            ASSERT_TRUE(found.isDamaged) << name << " cut at " << size;
            ASSERT_TRUE(std::ranges::includes(m_passes, found.passes)) << name << " " << size;
        }
    }
}

TEST_F(ArchiveDamage, ACutKeepsWhatCameBeforeItInEveryPacking)
{
    std::string filler;
    for (unsigned number = 0; filler.size() < 3'000'000; ++number)
        filler += std::to_string(number * 2'654'435'761U);
    const auto tar = packed("ustar", {m_files[0], {"core", filler}, m_files[1]});
    for (const auto& [filter, suffix] : m_filters) {
        const auto whole = checked(filter, tar);
        EXPECT_THAT(unpack("a.tar" + suffix, whole.substr(0, whole.size() / 2)).passes,
                    ElementsAre("test_a"))
            << filter;
    }
}

TEST_F(ArchiveDamage, WhatFollowedACutBetweenTwoFilesIsNotReported)
{
    // The lost file has no namesake at the base that would give it away.
    open("cpu/a.xml", pytestReport({{"test_a.py::T::test_a"},
                                    {"test_a.py::T::test_red", Outcome::Fail},
                                    {"test_b.py::T::test_b"}}));
    const auto cut = m_tar.substr(0, m_tar.find("cpu/b.xml"));

    for (const auto& [name, bytes] :
         PackedFiles{{"a.tar", cut}, {"a.tar.gz", compressed("gzip", cut)}}) {
        EXPECT_THAT(open(name, bytes), ElementsAre("test_a cpu pass", "test_red cpu fail"));
        EXPECT_THAT(warnings(), HasSubstr(name + ": the archive is cut off"));
        EXPECT_THAT(changesIn(*loadMatrix(m_store, "run1", m_summary.run)),
                    Contains("test_b cpu not-reported"));
    }
}

TEST_F(ArchiveDamage, TarsOneAfterAnotherAndAnEmptyFileAtTheEndAreWhole)
{
    const auto found = unpack("a.tar", packed("ustar", {m_files[0]})
                                           + packed("ustar", {m_files[1], {"empty", ""}}));

    EXPECT_EQ(found.passes, m_passes);
    EXPECT_FALSE(found.isDamaged);
}

} // namespace
} // namespace crosshatch
