#pragma once

#include "models/domain/origin.h"
#include "models/domain/run.h"

#include <optional>

namespace crosshatch {

struct HistoryEntry {
    std::string run;
    /// As it was given at import.
    std::string commit;
    Outcome outcome = Outcome::Absent;
    std::string message;
    /// "file::Class::name", if the run has the test in another place.
    std::string movedFrom;
};

/// One cell over the stored runs.
struct CellHistory {
    /// Every run that has the column, in the order of import.
    std::vector<HistoryEntry> entries;
    /// The entry of the run that was asked about.
    std::optional<std::size_t> current;
    /// Where the latest stretch of red up to that run starts, and the last result before it.
    std::optional<std::size_t> firstRed;
    std::optional<std::size_t> beforeRed;

    /// The commits between those two, newest first.
    std::vector<CommitInfo> suspects;
    /// How many there are; `suspects` holds only the first of very many.
    std::size_t suspectCount = 0;
    /// If the test went red and there is no such list: why.
    std::string whyNoSuspects;

    /// The runs in which it passed or failed, and those of them in which it was unsteady: it passed
    /// on a retry, failed once between two passes, or failed at a commit at which it also passed.
    std::size_t ran = 0;
    std::size_t unsteady = 0;

    /// What the imported lists say of it, such as "disabled: https://…".
    std::vector<std::string> known;
    /// What each stored trial showed of it, oldest first.
    std::vector<std::string> trials;
};

/// Works out the stretch of red and the flakiness from `entries` and `current`.
void analyseHistory(CellHistory& history);

} // namespace crosshatch
