#include "tests/system/store/filled_store.h"

#include "app/usecases/results/notes.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/store_upkeep.h"
#include "models/store/note_table.h"
#include "models/store/store.h"
#include "tests/support/paths.h"

#include <random>

namespace crosshatch {

FilledStoreTest::FilledStoreTest()
{
    importBundle("earlier", noisyJobs(200, 1));
    m_earlier = outcomesIn(*loadMatrix(m_store, "", "earlier"));
    // Several pages of them, and one that is longer than a page.
    for (int number = 100; number < 220; ++number) {
        const auto comment = number == 150 ? std::string(10'000, 'n') + "é" : "needs a kernel";
        m_notes.push_back({{"test_a.py", "", "T", "test_" + std::to_string(number), "cpu"},
                           {"known", "", comment, ""},
                           1'700'000'000 + number});
    }
    storeNotes(m_store, m_notes);
}

StoreTest::Jobs FilledStoreTest::noisyJobs(std::size_t tests, unsigned seed)
{
    std::mt19937_64 random(seed);
    Jobs jobs;
    for (const char* device : {"cpu", "xpu"}) {
        for (std::size_t number = 0; number < tests; ++number) {
            jobs[device].push_back({"test_a.py::T::test_" + std::to_string(number),
                                    random() % 2 == 0 ? Outcome::Fail : Outcome::Skip,
                                    std::to_string(random()) + std::to_string(random())});
        }
    }
    return jobs;
}

std::vector<std::string> FilledStoreTest::commandOf(std::vector<std::string> arguments) const
{
    arguments.insert(arguments.begin(), {builtPath("crosshatch"), "--store", m_store});
    return arguments;
}

void FilledStoreTest::execute(const std::string& sql) const
{
    Database(m_store).execute(sql.c_str());
}

void FilledStoreTest::expectEarlierStateWhole() const
{
    EXPECT_EQ(damageOf(m_store), "");
    EXPECT_EQ(outcomesIn(*loadMatrix(m_store, "", "earlier")), m_earlier);
    EXPECT_TRUE(notesIn(m_store) == m_notes);
}

std::vector<std::string> runNamesIn(const std::filesystem::path& store)
{
    std::vector<std::string> names;
    for (const RunInfo& run : listRuns(store))
        names.push_back(run.name);
    return names;
}

std::vector<Note> notesIn(const std::filesystem::path& store)
{
    return loadNotes(Store(store).database());
}

std::string damageOf(const std::filesystem::path& store)
{
    std::string text;
    for (const Diagnostic& damage : checkStore(store).damage)
        text += damage.text() + "\n";
    return text;
}

} // namespace crosshatch
