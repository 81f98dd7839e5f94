#include "app/usecases/sources/sources.h"
#include "importers/cache/site_cache.h"
#include "models/files/locations.h"
#include "tests/support/store_test.h"

#include <fstream>

namespace crosshatch {
namespace {

class SiteCaching : public StoreTest {
protected:
    SiteCaching()
    {
        m_repository.commit({{"test/test_a.py", "from gates import gate\nclass T(TestCase):\n"
                                                "    @gate\n    def test_a(self): pass\n"},
                             {"gates.py", gateFor("xpu")}});
        importBundle("run", {{"xpu", {{"test/test_a.py::T::test_a", Outcome::Skip, "no xpu"}}}});
    }

    static std::string gateFor(const std::string& device)
    {
        return "import unittest\ndevice = pick()\ngate = unittest.skipIf(device == '" + device
               + "' and n() > 1, f'no {device}')\n";
    }

    std::string ask(std::vector<std::string> command) const
    {
        command.insert(command.end(), {"--repo", m_repository.path(), "--format", "jsonl"});
        const Finished finished = crosshatch(command);
        return finished.out + finished.err;
    }

    void expectFreshAnswers() const
    {
        for (int time = 0; time < 2; ++time) {
            EXPECT_EQ(ask({"skips"}), ask({"skips", "--no-cache"}));
            EXPECT_EQ(ask({"why", "run"}), ask({"why", "run", "--no-cache"}));
        }
    }

    ScratchRepository m_repository;
};

TEST_F(SiteCaching, AnEditOfAnImportedFileIsSeenWhateverItsSizeAndTime)
{
    expectFreshAnswers();
    const auto written = last_write_time(m_repository / "gates.py");
    last_write_time(m_repository.write("gates.py", gateFor("mps")), written);

    EXPECT_THAT(ask({"skips"}), HasSubstr(R"("devices":"mps")"));
    expectFreshAnswers();
}

TEST_F(SiteCaching, ANewFileThatAnImportNowFindsFirstIsSeenAndSoAreItsWarnings)
{
    expectFreshAnswers();
    m_repository.write("test/gates.py", gateFor("mps") + "def (\n");

    EXPECT_THAT(ask({"skips"}), AllOf(HasSubstr(R"("devices":"mps")"), HasSubstr("read in part")));
    expectFreshAnswers();
}

TEST_F(SiteCaching, DamagedEntriesAreIgnored)
{
    expectFreshAnswers();
    int damaged = 0;
    for (const auto& entry : std::filesystem::directory_iterator(cacheFolder() / "sites")) {
        std::fstream file(entry.path(), std::ios::in | std::ios::out | std::ios::binary);
        damaged += file.seekp(static_cast<int>(entry.file_size() / 2)).write("junk", 4) ? 1 : 0;
    }

    EXPECT_GE(damaged, 3);
    expectFreshAnswers();
}

TEST_F(SiteCaching, AnEntryIsUsedUntilWhatItReadChanges)
{
    const Sources sources({m_repository.path()}, "");
    const auto log = std::make_shared<ReadLog>();
    log->watch(sources.trees()).front()->read("gates.py");
    const CacheKey question = CacheKey().add("a question");
    sources.cache()->keep(question, encodeSites(Ledger{{}, {}, {{"kept", "as it was"}}}), *log);

    m_repository.write("unread.py", "");
    EXPECT_THAT(sources.cache()->recall<Ledger>(question).value_or(Ledger()).warnings,
                ElementsAre(Diagnostic{"kept", "as it was"}));
    m_repository.write("gates.py", "");
    EXPECT_FALSE(sources.cache()->recall<Ledger>(question));
}

TEST_F(SiteCaching, TheFolderKeepsToItsSizeAndOneThatCannotBeMadeIsNoError)
{
    const DiskCache cache(m_folder / "small", 20'000);
    for (int at = 0; at < 20; ++at)
        cache.write(CacheKey().add(std::to_string(at)), std::string(5'000, 'x'));
    const DiskCache blocked(m_folder.write("file", "") / "below");
    blocked.write(CacheKey(), "x");

    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(m_folder / "small"), {}), 4);
    EXPECT_FALSE(blocked.read(CacheKey()));
}

} // namespace
} // namespace crosshatch
