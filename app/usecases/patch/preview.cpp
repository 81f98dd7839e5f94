#include "app/usecases/patch/preview.h"

#include "app/usecases/patch/overlay.h"
#include "importers/history/diff_hunks.h"
#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "models/patch/actions/message.h"
#include "models/patch/actions/parse_check.h"
#include "models/patch/actions/targets.h"
#include "models/patch/diffs/diff_header.h"
#include "models/patch/xpu_issue.h"
#include "models/store/store.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::string_view issueStyle = "xpu-issue";

/// As git names a path inside a repository. Throws Error for any other.
std::string pathInRepository(const std::string& given, const std::filesystem::path& repository)
{
    namespace fs = std::filesystem;
    const fs::path path =
        fs::path(given).is_absolute()
            ? fs::path(given).lexically_relative(fs::absolute(repository).lexically_normal())
            : fs::path(given);
    auto plain = path.lexically_normal().generic_string();
    if (plain.ends_with('/'))
        plain.pop_back();
    const auto parts = split(plain, "/");
    if (!given.empty()
        && (parts.empty() || parts.front() == ".." || parts.front() == "."
            || std::ranges::count(parts, ".git") > 0))
        throw Error(given, "is not a path inside the repository");
    return plain;
}

void requireReadableList(const PatchOrder& order)
{
    for (const Style& style : allStyles()) {
        if (style.name == order.style && style.requireListName && !order.listFile.empty())
            style.requireListName(order.listFile);
    }
}

StoredResults storedResultsOf(const Store& store, const Matrix& matrix, const std::stop_token& stop)
{
    const auto otherRuns = [&store, &own = matrix.head().info] {
        auto runs = store.runs();
        // A run of no known project may be of this one, and a pass that it has must not be hidden.
        std::erase_if(runs, [&, project = store.projectOf(own)](const RunInfo& run) {
            return run.id == own.id
                   || (run.project != project && run.project != defaultProject
                       && project != defaultProject);
        });
        std::ranges::reverse(runs);
        return runs;
    };
    return {otherRuns, [&store](const RunInfo& run) { return store.loadRun(run); },
            [&store, stop](const RunInfo& run) {
                return std::make_shared<Matrix>(store.loadCatalog(), std::nullopt,
                                                store.loadRun(run), stop);
            },
            [&store, &matrix](CellAddress at) {
                return store.loadAttempts(matrix.head(), matrix.columns()[at.column].name,
                                          matrix.rows()[at.row].test);
            }};
}

std::vector<CheckedDraft> draftAction(PatchBench& bench, const SourceOptions& options,
                                      Sources& sources)
{
    switch (bench.order.action) {
    case PatchAction::Skip:
        return draftSilencing(bench, Effect::Skip);
    case PatchAction::XFail:
        return draftSilencing(bench, Effect::XFail);
    case PatchAction::Unskip:
        return draftFreeing(bench);
    case PatchAction::Sync: {
        auto drafts = draftFreeing(bench);
        std::ranges::move(draftSilencing(bench, Effect::XFail), std::back_inserter(drafts));
        return drafts;
    }
    case PatchAction::RestoreGuard: {
        const Run* base = bench.matrix.base();
        if (!base)
            throw Error("restore-guard needs a base run to take the guards from (--base)");
        if (base->info.commit.empty())
            throw Error(base->info.name,
                        "the run has no commit to take the guards from; import it with --commit");
        Sources before({options.repository, "", options.folders}, base->info.commit);
        return draftGuards(bench, before, sources);
    }
    case PatchAction::Generalize:
        return draftGeneralizing(bench);
    }
    return {};
}

void writeIssue(PatchBench& bench, PatchPreview& patch)
{
    const auto cells = targetsToSilence(bench, Effect::Skip);
    Targets targets;
    for (const CellTarget& cell : cells) {
        const auto key =
            std::string(issueStyle) + " " + cell.target.nodeId + " " + cell.target.column;
        patch.edits.push_back({key,
                               "List " + cell.target.nodeId,
                               "",
                               0,
                               {cell.at},
                               bench.order.dropped.contains(key)});
        if (!patch.edits.back().dropped) {
            targets.push_back(&cell.target);
            patch.changing.push_back({cell.at, bench.matrix.after(cell.at).outcome});
        }
    }
    patch.issueText = xpuIssueText(targets);
}

/// Lists the edits and their blast radius.
void listEdits(const std::vector<CheckedDraft>& drafts, const PatchBench& bench,
               PatchPreview& patch)
{
    std::set<CellAddress> changing;
    std::set<Witness> hidden;
    for (const auto& [draft, cells, alsoHidden] : drafts) {
        const Location place = draft.place();
        SingleEdit& edit =
            patch.edits.emplace_back(SingleEdit{draft.key,
                                                draft.description,
                                                place.file->path,
                                                place.line,
                                                {},
                                                bench.order.dropped.contains(draft.key)});
        std::ranges::transform(cells, std::back_inserter(edit.cells), &ChangingCell::at);
        if (edit.dropped)
            continue;
        if (!draft.caution.empty()
            && std::ranges::count(patch.warnings, draft.caution, &Diagnostic::what) == 0)
            patch.warnings.push_back({edit.path, draft.caution});
        std::ranges::copy_if(
            cells, std::back_inserter(patch.changing),
            [&](const ChangingCell& cell) { return changing.insert(cell.at).second; });
        for (const Witness& witness : alsoHidden) {
            if (hidden.insert(witness).second)
                patch.alsoHidden.push_back(
                    {witness.matrix->head().info.name, witness.column(),
                     witness.matrix->reported(witness.at).nodeId(), witness.outcome(),
                     witness.matrix == &bench.matrix ? std::optional(witness.at) : std::nullopt,
                     draft.key});
        }
    }
    std::ranges::sort(patch.changing, {}, &ChangingCell::at);
    std::ranges::stable_sort(patch.edits, {},
                             [](const SingleEdit& edit) { return std::tie(edit.path, edit.line); });
}

RewrittenFile changeOf(EditedFile file)
{
    const auto& [path, text, inRepository] = *file.original;
    return {path, file.fate == FileFate::Created ? std::nullopt : std::optional(text),
            file.fate == FileFate::Deleted ? std::nullopt : std::optional(std::move(file.text))};
}

} // namespace

std::vector<std::string> patchStyleNames()
{
    std::set<std::string> names{std::string(issueStyle)};
    for (const Style& style : allStyles())
        names.emplace(style.name);
    return {names.begin(), names.end()};
}

PatchPreview previewPatch(const std::filesystem::path& storeFile, const Matrix& matrix,
                          const SourceOptions& sources, const PatchOrder& order,
                          const std::stop_token& stop)
{
    Sources read(sources, matrix.head().info.commit);
    return previewPatch(storeFile, matrix, read, sources, order, stop);
}

PatchPreview previewPatch(const std::filesystem::path& storeFile, const Matrix& matrix,
                          Sources& read, const SourceOptions& sources, const PatchOrder& order,
                          const std::stop_token& stop)
{
    if (!order.style.empty() && std::ranges::count(patchStyleNames(), order.style) == 0)
        throw Error(order.style, "is no style; choose from " + joined(patchStyleNames(), ", "));
    const bool silences = order.action == PatchAction::Skip || order.action == PatchAction::XFail;
    PatchOrder plain = order;
    plain.style = silences ? order.style : "";
    plain.listFile = pathInRepository(order.listFile, sources.repository);
    requireReadableList(plain);
    plain.overlay = pathInRepository(order.overlay, sources.repository);
    for (SitePlace& site : plain.sites)
        site.path = pathInRepository(site.path, sources.repository);

    const VendorOverlay overlay(read.trees(), plain.overlay);
    const Store store(storeFile);
    PatchBench bench(storedResultsOf(store, matrix, stop), matrix, plain, overlay.trees(), stop);
    bench.readsRunsCommit = sources.revision.empty() && !matrix.head().info.commit.empty();

    PatchPreview patch;
    if (plain.style == issueStyle) {
        writeIssue(bench, patch);
    } else {
        auto drafts = draftAction(bench, sources, read);
        auto files = writeDraftsThatParse(bench, drafts);
        listEdits(drafts, bench, patch);
        for (EditedFile& file : files) {
            if (auto change = overlay.inRepository(changeOf(std::move(file)));
                change.before != change.after)
                patch.files.push_back(std::move(change));
        }
    }
    for (const auto& [path, before, after] : patch.files) {
        if (!before && read.trees().front()->read(path))
            throw Error(path, "exists, and is no list of this style; name another file");
        const auto fate = !before ? FileFate::Created
                          : after ? FileFate::Changed
                                  : FileFate::Deleted;
        patch.diff += diffOfFile(path, fate, hunksBetween(before.value_or(""), after.value_or("")));
    }
    patch.commitMessage = patch.diff.empty() ? "" : commitMessageOf(patch, matrix, plain);
    patch.wantedCells = bench.wantedCells;
    std::ranges::copy(bench.index->warnings(), std::back_inserter(patch.warnings));
    std::ranges::move(bench.warnings, std::back_inserter(patch.warnings));
    return patch;
}

} // namespace crosshatch
