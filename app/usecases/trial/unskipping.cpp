#include "app/usecases/trial/unskipping.h"

#include "app/usecases/patch/preview.h"
#include "importers/history/git_user.h"
#include "models/domain/clock.h"
#include "models/domain/text.h"
#include "models/patch/diffs/mail.h"

#include <algorithm>

namespace crosshatch {

void Unskipping::settle(const std::vector<TrialCell>& cells)
{
    std::set<std::string> labels;
    for (const TrialCell& cell : cells)
        labels.insert(cell.nodeId() + " on " + cell.key.column);
    std::map<std::string, std::size_t> repeats;
    std::vector<Diagnostic> kept;
    for (const Diagnostic& one : warnings) {
        if (!labels.contains(one.where) && repeats[one.what]++ == 0)
            kept.push_back(one);
    }
    for (Diagnostic& one : kept) {
        if (const auto more = repeats[one.what] - 1; more > 0)
            one.where += " and " + std::to_string(more) + " more";
    }
    warnings = std::move(kept);
}

Unskipping unskipCells(const std::filesystem::path& storeFile, const Matrix& matrix,
                       const SourceOptions& sources, std::vector<CellAddress> cells,
                       const std::stop_token& stop, bool mayFreeMore)
{
    if (cells.empty())
        return {};
    PatchOrder order;
    order.action = PatchAction::Unskip;
    order.cells = std::move(cells);
    order.allowsWider = mayFreeMore;
    PatchPreview patch = previewPatch(storeFile, matrix, sources, std::move(order), stop);
    Unskipping unskipping{std::move(patch.diff), {}, std::move(patch.warnings)};
    for (const SingleEdit& edit : patch.edits) {
        for (const CellAddress at : edit.dropped ? std::vector<CellAddress>() : edit.cells)
            unskipping.editedFor[at].insert(edit.path);
    }
    return unskipping;
}

std::vector<CellAddress> cellsMeantBy(const PatchPreview& patch)
{
    std::vector<CellAddress> cells;
    std::ranges::transform(patch.changing, std::back_inserter(cells), &ChangingCell::at);
    return cells;
}

std::string mailOfFreeing(const std::vector<std::string>& paragraphs, std::string_view diff,
                          const std::filesystem::path& repository)
{
    GitUser user{"Crosshatch", "crosshatch@localhost"};
    try {
        user = gitUserIn(repository);
    } catch (const Error&) {
        // A nightly job has no name, and its patch is wanted all the same.
    }
    std::string message = replaced(wrappedForCommit(paragraphs.front()), '\n', ' ') + "\n";
    bool isInList = false;
    for (const std::string& paragraph : std::span(paragraphs).subspan(1)) {
        const bool isItem = paragraph.starts_with("- ");
        message += isItem && isInList ? "" : "\n";
        // The name of a test is kept on the line of its dash, however long it is.
        message += isItem ? "- " + wrappedForCommit(paragraph.substr(2), "  ")
                          : wrappedForCommit(paragraph);
        message += '\n';
        isInList = isItem;
    }
    return mailOf({user.name, user.address, secondsNow()}, message, diff);
}

} // namespace crosshatch
