#pragma once

#include "models/domain/string_table.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// What the recorder says once for a report.
struct RecordedRun {
    std::string commit;
    /// The checkout had changes that the commit lacks.
    bool isDirty = false;
    /// A backend, or empty if it is not known.
    std::string accelerator;
    std::string model;
    std::string system;
    std::map<std::string, std::string> versions;
    std::map<std::string, std::string> flags;

    /// All of it on one line, for the user.
    std::string description() const;
};

/// A line of a file that ran.
struct RecordedPlace {
    /// Relative, and never leading out of a folder.
    std::string_view path;
    std::uint32_t line = 0;
};

/// Nothing unless it is "path:line" with such a path.
std::optional<RecordedPlace> parseRecordedPlace(std::string_view text);

struct RecordedCause {
    std::string_view kind;
    /// False where the recorder could not tell which of several marks acted.
    bool isSure = true;
    /// Where it was applied, then the lines between, and last the line that acted. Never empty.
    std::vector<RecordedPlace> places;
};

std::string packCauses(const std::vector<RecordedCause>& causes);
/// The views point into `packed`. What is malformed is left out.
std::vector<RecordedCause> unpackCauses(std::string_view packed);

/// What the recorder says of one test, as `Text`s: ids while stored, and views for reading.
template <typename Text>
struct RecordedFacts {
    /// "path:line", where its decorators start.
    Text definition{};
    Text device{};
    /// "dtype=float32, op=add".
    Text parameters{};
    /// Their counts, and a line for each that did not pass.
    Text subtests{};
    /// Packed, the responsible one first.
    Text causes{};
};
using RecordedTest = RecordedFacts<std::string_view>;

/// Why a test that was collected has no result. Stores hold these numbers.
enum class Omission : std::uint8_t { Deselected, Unfinished };

/// A hash of a test's names as reported. Stores hold it, so it never changes.
enum class RecordedKey : std::uint64_t {};
RecordedKey recordedKey(std::string_view rowFile, std::string_view className,
                        std::string_view name);

/// The tests of a class share one unless they have parameters, since suites that generate their
/// tests by the million do so in classes.
RecordedKey keyOfSkipPlace(std::string_view rowFile, std::string_view className,
                           std::string_view name);

/// What the recorder wrote into one report, and where the runner says that skips were raised.
struct Recording {
    RecordedRun run;
    /// By path: digestOfSource() of each file that a place is in.
    std::map<std::string, std::string, std::less<>> digests;
    StringTable texts = tableWithEmptyString();
    /// Sorted by key.
    std::vector<std::pair<RecordedKey, RecordedFacts<std::uint32_t>>> tests;
    std::vector<std::pair<RecordedKey, Omission>> omitted;
    /// Sorted, each with the "path:line" in `texts`.
    std::vector<std::pair<RecordedKey, std::uint32_t>> skipPlaces;

    std::optional<RecordedTest> find(RecordedKey key) const;
    /// A test of that key was skipped at one of these.
    std::vector<RecordedPlace> skipPlacesOf(RecordedKey key) const;
};

/// As the recorder computes it. Line ends and the encoding do not change it.
std::string digestOfSource(std::string_view text);

} // namespace crosshatch
