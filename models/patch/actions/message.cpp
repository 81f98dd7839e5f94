#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "models/patch/actions/targets.h"
#include "models/patch/diffs/mail.h"

namespace crosshatch {
namespace {

/// The subject of a commit, and the sentence that says why it is made.
std::pair<std::string, std::string> wordingOf(const PatchOrder& order, const RunInfo& run,
                                              const std::string& tests, std::size_t edits)
{
    const auto where =
        run.commit.empty()
            ? "in the run " + run.name
            : "at " + run.commit.substr(0, run.commit.size() == 40 ? 12 : std::string::npos);
    if (!order.otherParts.empty())
        return {"Update the skips of " + (tests.empty() ? "some tests" : tests),
                "The entries now follow the results " + where + "."};
    switch (order.action) {
    case PatchAction::Skip:
        return {"Skip " + tests, "These tests fail " + where + "."};
    case PatchAction::XFail:
        return {"Expect " + tests + " to fail", "These tests fail " + where + "."};
    case PatchAction::Unskip:
        return {tests.empty() ? "Remove " + counted(edits, "skip") : "Re-enable " + tests,
                order.staleOnly && order.sites.empty()
                    ? "These tests pass " + where + ", so their entries are no longer needed."
                    : "These tests are to run again."};
    case PatchAction::Sync:
        return {"Update the expected operator failures",
                "The entries now match the results " + where + "."};
    case PatchAction::RestoreGuard:
        return {"Restore the guard of " + tests,
                "These tests lost the condition that skipped them, and fail " + where + "."};
    case PatchAction::Generalize:
        return {"Use the device under test in " + tests,
                "These tests mix tensors on the CPU with tensors on the device, and fail " + where
                    + "."};
    }
    return {};
}

} // namespace

std::string commitMessageOf(const PatchPreview& patch, const Matrix& matrix,
                            const PatchOrder& order)
{
    std::set<std::uint32_t> rows;
    std::set<std::string> columns;
    for (const ChangingCell& cell : patch.changing) {
        rows.insert(cell.at.row);
        columns.insert(matrix.columns()[cell.at.column].name);
    }
    std::vector<std::string> edits;
    for (const SingleEdit& edit : patch.edits) {
        if (!edit.dropped)
            edits.push_back(wrappedForCommit("- " + edit.description, "  "));
    }
    const auto name =
        rows.size() == 1 ? matrix.catalog().name(matrix.rows()[*rows.begin()].test) : "";
    const auto tests = rows.empty()                         ? ""
                       : !name.empty() && name.size() <= 36 ? std::string(name)
                                                            : counted(rows.size(), "test");
    const bool namesColumns =
        order.action <= PatchAction::Sync && !columns.empty() && columns.size() <= 3;
    auto [subject, motive] = wordingOf(order, matrix.head().info, tests, edits.size());
    subject += namesColumns ? " on " + joined(columns, ", ") : "";

    std::vector<std::string> paragraphs{replaced(wrappedForCommit(subject), '\n', ' '),
                                        wrappedForCommit(motive)};
    if (const auto reason = reasonOf(order, ""); !reason.empty())
        paragraphs.insert(paragraphs.begin() + 1, wrappedForCommit(reason));
    constexpr std::size_t mostListed = 12;
    if (edits.size() > mostListed) {
        const auto more = edits.size() - (mostListed - 2);
        edits.resize(mostListed - 2);
        edits.push_back("- and " + std::to_string(more) + " more");
    }
    paragraphs.push_back(joined(edits, "\n"));
    if (!patch.alsoHidden.empty())
        paragraphs.push_back(wrappedForCommit(
            (patch.alsoHidden.front().isFreed ? "This also frees " : "This also hides ")
            + counted(patch.alsoHidden.size(), "other result") + ", such as "
            + labelOf(patch.alsoHidden.front()) + "."));
    return joined(paragraphs, "\n\n") + "\n";
}

} // namespace crosshatch
