#pragma once

#include "models/domain/error.h"
#include "models/trial/trial.h"

#include <set>

namespace crosshatch {

/// How one try of a test ended.
enum class TryEnding : std::uint8_t {
    // These are the outcomes, in their order.
    Absent,
    Pass,
    Fail,
    Error,
    Skip,
    XFail,
    XPass,
    Flaky,
    Crash,
    Hang,
    /// Its file could not be imported.
    Uncollected,
    /// The machine could not run it.
    Unavailable,
};

inline constexpr std::array<std::string_view, 12> tryEndingNames{
    "absent", "pass",  "fail",  "error", "skip",        "xfail",
    "xpass",  "flaky", "crash", "hang",  "uncollected", "unavailable"};

struct TrialTry {
    TryEnding ending = TryEnding::Unavailable;
    std::string message;
    /// "path:line" of the site that the recorder saw act, in the files as they ran.
    std::string cause;
    /// Seconds since 1970.
    std::int64_t at = 0;
};

struct CellTries {
    std::vector<TrialTry> with;
    std::vector<TrialTry> without;
};

/// What the runner left in a trial's folder.
struct TrialResults {
    /// One for each cell of the trial.
    std::vector<CellTries> cells;
    /// The edited files that a process was seen to load.
    std::set<std::string> loaded;
    std::set<std::string> machines;
    /// The columns that `run --device` named.
    std::set<std::string> namedColumns;
    std::vector<Diagnostic> warnings;
};

/// Stores hold the names.
enum class Judgement : std::uint8_t {
    Freed,
    AsMeant,
    Unchanged,
    StillFails,
    Crashes,
    Hangs,
    Flaky,
    StillSkipped,
    NotAsMeant,
    Changed,
    NotRun,
};

inline constexpr std::array<std::string_view, 11> judgementNames{
    "freed", "as-meant",      "unchanged",    "still-fails", "crashes", "hangs",
    "flaky", "still-skipped", "not-as-meant", "changed",     "not-run"};

constexpr std::string_view nameOf(Judgement judgement)
{
    return judgementNames[static_cast<std::size_t>(judgement)];
}

struct CellVerdict {
    Judgement judgement = Judgement::NotRun;
    /// Today's error, the second cause, or why it was not run.
    std::string detail;
    /// It keeps a patch from being proved.
    bool objects = false;
    /// What the tries gave on each side, as in "fail, pass".
    std::string with;
    std::string without;
    std::size_t tries = 0;
    /// Of its last try, in seconds since 1970.
    std::int64_t triedAt = 0;
};

struct TrialVerdict {
    /// One for each cell of the trial.
    std::vector<CellVerdict> cells;
    /// The edited Python files that no test loaded.
    std::vector<std::string> idleEdits;
    /// For a patch: exactly the selected cells changed, as it means. For a lift: a cell was run.
    bool holds = false;

    std::size_t count(Judgement judgement) const;
    /// "3 freed, 1 still-fails".
    std::string tally() const;
};

TrialVerdict judgeTrial(const Trial& trial, const TrialResults& results);

/// The whole verdict in a sentence or two.
std::string conclusionOf(const Trial& trial, const TrialVerdict& verdict);

/// "1 try", "3 tries".
std::string triesInWords(std::size_t count);

} // namespace crosshatch
