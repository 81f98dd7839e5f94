#pragma once

#include "models/domain/note.h"
#include "models/domain/outcome.h"

#include <optional>
#include <string>
#include <vector>

namespace crosshatch {

enum class TrialKind : std::uint8_t { Patch, Lift };
inline constexpr std::array<std::string_view, 2> trialKindNames{"patch", "lift"};

enum class TrialRole : std::uint8_t {
    /// The edits are meant to change it.
    Selected,
    /// They could change it, and are not meant to.
    Reached,
    /// Nothing that was read lets them change it.
    Sample,
};
inline constexpr std::array<std::string_view, 3> trialRoleNames{"selected", "reached", "sample"};

/// A site that a trial takes away from a cell.
struct LiftedSite {
    std::string path;
    std::uint32_t line = 0;
    /// See siteFingerprint().
    std::string fingerprint;
};

struct TrialCell {
    CellKey key;
    /// As the runner reported them.
    std::string file;
    std::string className;
    std::string name;
    /// The file from the top of the checkout, and the folder that its reported path starts from.
    std::string path;
    std::string start;
    /// "NAME=value " each, as a shell reads them.
    std::string environment;
    /// Whether the test exists only on a machine that has its device.
    bool namesDevice = false;
    TrialRole role = TrialRole::Selected;
    /// Its result in the run.
    Outcome before = Outcome::Absent;
    std::string message;
    /// Any of these is what the edits mean. Empty for a cell that is to stay as it is.
    std::vector<Outcome> expected;
    std::vector<LiftedSite> sites;

    std::string nodeId() const;
    /// "pass", "skip or xfail", or "unchanged".
    std::string expectation() const;
};

/// What a trial does to one file.
struct TrialEdit {
    std::string path;
    /// Each is digestOfSource() of the file, or empty on the side that lacks it.
    std::string before;
    std::string after;
};

/// What a trial's folder says of it.
struct Trial {
    /// A digest of what it runs, so that results of another trial are never taken for its own.
    std::string id;
    TrialKind kind = TrialKind::Lift;
    std::string run;
    std::string project;
    /// Empty if it was made from a working tree.
    std::string commit;
    std::vector<std::string> sourceFolders;
    /// For each test, in seconds.
    std::uint64_t timeout = 0;
    std::uint64_t repeat = 1;
    std::vector<TrialCell> cells;
    std::vector<TrialEdit> edits;
    std::string diff;

    std::size_t selectedCount() const;
};

} // namespace crosshatch
