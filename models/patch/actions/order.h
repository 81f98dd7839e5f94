#pragma once

#include "models/triage/matrix.h"

#include <set>

namespace crosshatch {

enum class PatchAction : std::uint8_t { Skip, XFail, Unskip, Sync, RestoreGuard, Generalize };

inline constexpr std::array<std::string_view, 6> patchActionNames{
    "skip", "xfail", "unskip", "sync", "restore-guard", "generalize"};

constexpr bool silences(PatchAction action)
{
    return action == PatchAction::Skip || action == PatchAction::XFail;
}

/// A skip site in the repository, as the ledger lists it.
struct SitePlace {
    std::string path;
    std::uint32_t line = 0;
    /// Where it starts, which tells apart the sites of one line.
    std::optional<std::uint32_t> offset;

    auto operator<=>(const SitePlace&) const = default;
};

/// What a patch does beside its main action.
struct PatchPart {
    PatchAction action = PatchAction::Skip;
    std::vector<CellAddress> cells;
    std::vector<SitePlace> sites;
};

/// What a patch is to do.
struct PatchOrder {
    PatchAction action = PatchAction::Skip;
    /// Those that the action has no use for are ignored.
    std::vector<CellAddress> cells;
    /// `unskip` removes these, whatever they cover.
    std::vector<SitePlace> sites;
    /// `unskip` frees only those of the cells that no longer need their entry.
    bool staleOnly = false;
    /// `skip` and `xfail` also silence those of the cells that are flaky.
    bool includesFlaky = false;
    /// One of patchStyleNames(); if empty, what each test and the repository already use.
    std::string style;
    /// If empty, each entry quotes its failure.
    std::string reason;
    /// A link, which is added to the reason.
    std::string issue;
    /// The list to write to, where the repository has several of a style, or none yet.
    std::string listFile;
    /// A folder of the repository. Edits to files under a source folder go there, as `.patch`
    /// files.
    std::string overlay;
    /// The keys of single edits to leave out.
    std::set<std::string> dropped;
    /// Edits that change more than the selected cells are written, and not left out.
    bool allowsWider = false;
    /// Each has another action, and other cells.
    std::vector<PatchPart> otherParts;
};

/// The smallest part of a patch that can be dropped.
struct SingleEdit {
    /// The same in each preview that makes this edit.
    std::string key;
    std::string description;
    std::string path;
    /// In the file as it is now; zero for a new file.
    std::uint32_t line = 0;
    std::vector<CellAddress> cells;
    bool dropped = false;
    PatchAction action = PatchAction::Skip;
};

struct ChangingCell {
    CellAddress at;
    /// What the next run should report. Absent for a test that is deselected, and nothing for one
    /// that will run again and has not shown how it ends.
    std::optional<Outcome> expected;
};

/// A case that an edit changes although it was not selected.
struct HiddenResult {
    /// Empty if no run holds it. The sources then tell of it, and `nodeId` may be a description.
    std::string run;
    std::string column;
    std::string nodeId;
    Outcome outcome = Outcome::Pass;
    /// Nothing if it is a result of another run than the matrix shows.
    std::optional<CellAddress> at;
    std::string editKey;
    /// It will run again. Otherwise it will be silenced.
    bool isFreed = false;
};

struct LeftOutCell {
    CellAddress at;
    std::string why;
};

struct RewrittenFile {
    std::string path;
    /// Nothing on the side that has no such file.
    std::optional<std::string> before;
    std::optional<std::string> after;
};

struct PatchPreview {
    /// For `git apply`. Empty if there is nothing to change.
    std::string diff;
    /// What some styles write in place of a diff.
    std::string issueText;
    std::string commitMessage;
    /// With the dropped ones, which are in nothing else here.
    std::vector<SingleEdit> edits;
    /// The blast radius, as found by reading the edited sources.
    std::vector<ChangingCell> changing;
    std::vector<HiddenResult> alsoHidden;
    /// What the edits that were left out for being wider would change as well.
    std::vector<HiddenResult> spared;
    /// The selected cells that the action is for, and that stay as they are.
    std::vector<LeftOutCell> leftOut;
    /// How many of the order's own sites stay.
    std::size_t sitesLeftOut = 0;
    /// Cells that were left out or got less than was asked, with the reason.
    std::vector<Diagnostic> warnings;
    std::vector<RewrittenFile> files;

    bool isPartial() const { return !leftOut.empty() || sitesLeftOut > 0; }
    /// What is printed, copied or saved.
    std::string text() const { return issueText + diff; }
};

/// "file::Class::name on lazy", or what it stands for.
std::string labelOf(const HiddenResult& other);

/// How much less the patch does than was ordered, in a clause; empty if it does it all.
std::string shortfallOf(const PatchPreview& patch, const PatchOrder& order);

} // namespace crosshatch
