#pragma once

#include "models/domain/note.h"
#include "tests/support/store_test.h"
#include "tests/system/support/child_process.h"

namespace crosshatch {

/// Starts with the run "earlier" and some notes in the store.
class FilledStoreTest : public StoreTest {
protected:
    FilledStoreTest();

    /// Two columns of `tests` results each, whose messages do not compress well.
    static Jobs noisyJobs(std::size_t tests, unsigned seed);
    /// Of the program itself, on this test's store.
    std::vector<std::string> commandOf(std::vector<std::string> arguments) const;
    void execute(const std::string& sql) const;
    /// The store is sound, and holds all that it started with.
    void expectEarlierStateWhole() const;

    std::vector<std::string> m_earlier;
    std::vector<Note> m_notes;
};

std::vector<std::string> runNamesIn(const std::filesystem::path& store);
std::vector<Note> notesIn(const std::filesystem::path& store);
/// A line for each fault that a check finds.
std::string damageOf(const std::filesystem::path& store);

} // namespace crosshatch
