#include "models/trial/patch_cells.h"

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

/// Each file costs a process, or at least an import.
constexpr std::size_t mostOtherFiles = 3;

/// Empty if the patch does not mean to change such a cell.
std::vector<Outcome> meaningFor(Outcome now, const CellEdit& edit, const DiffReach& reach)
{
    auto silenced = edit.silencedAs;
    if (hasCause(now)) {
        if (edit.isSurelySilenced) {
            std::erase(silenced, now == Outcome::XPass ? Outcome::XFail : now);
            return silenced;
        }
        return edit.losesSite || edit.changesCode ? std::vector{Outcome::Pass} : silenced;
    }
    if (silenced.empty() && reach.maySkipUnread && (isRed(now) || edit.changesCode))
        silenced = {Outcome::Skip, Outcome::XFail};
    const bool mayBeRepaired =
        isRed(now) && !edit.isSurelySilenced && (edit.silencedAs.empty() || edit.changesCode);
    if (mayBeRepaired || (silenced.empty() && edit.losesSite))
        silenced.push_back(Outcome::Pass);
    return silenced;
}

std::map<CellAddress, std::vector<Outcome>> meantCells(const Matrix& matrix, const DiffReach& reach,
                                                       const PatchChoice& choice,
                                                       const std::vector<CellAddress>& all)
{
    const auto& candidates = choice.named ? *choice.named : all;
    const bool hasRed = std::ranges::any_of(
        candidates, [&](CellAddress at) { return isRed(matrix.after(at).outcome); });
    std::map<CellAddress, std::vector<Outcome>> meant;
    for (const CellAddress at : candidates) {
        const Outcome now = matrix.after(at).outcome;
        const auto found = reach.cells.find(at);
        const CellEdit edit = found == reach.cells.end() ? CellEdit() : found->second;
        const bool isFreed = hasCause(now) && edit.losesSite;
        // A filter that keeps red cells often keeps passing ones too, which a patch must not hide.
        const bool isMeant = !choice.named
                                 ? (hasRed ? isRed(now) : isFreed)
                                 : !hasRed || isRed(now) || isFreed || now == Outcome::Flaky;
        if (auto expected = meaningFor(now, edit, reach);
            isMeant && now != Outcome::Absent && !expected.empty())
            meant.emplace(at, std::move(expected));
    }
    return meant;
}

/// Evenly from the same tests on other devices, the same classes, the same files and a few others.
std::vector<CellAddress> sampleAround(const Matrix& matrix,
                                      const std::map<CellAddress, TrialRole>& taken,
                                      const std::vector<CellAddress>& all, std::size_t size)
{
    const auto fileOf = [&](CellAddress at) {
        return matrix.catalog().group(matrix.groupOf(at.row)).file;
    };
    std::set<std::uint32_t> rows;
    std::set<GroupId> classes;
    std::set<std::string_view> files;
    for (const auto& [at, role] : taken) {
        rows.insert(at.row);
        classes.insert(matrix.groupOf(at.row));
        files.insert(fileOf(at));
    }
    std::array<std::vector<CellAddress>, 4> rings;
    std::set<std::string_view> otherFiles;
    for (const CellAddress at : all) {
        const std::size_t ring = rows.contains(at.row)                      ? 0
                                 : classes.contains(matrix.groupOf(at.row)) ? 1
                                 : files.contains(fileOf(at))               ? 2
                                                                            : 3;
        if (ring == 3 && otherFiles.size() < mostOtherFiles)
            otherFiles.insert(fileOf(at));
        if (!taken.contains(at) && (ring < 3 || otherFiles.contains(fileOf(at))))
            rings.at(ring).push_back(at);
    }
    // A small sample is all from close by, since the files further off are the dear ones.
    rings.back().resize(std::min(rings.back().size(), size / 10));
    std::ranges::stable_sort(rings, {}, &std::vector<CellAddress>::size);
    std::vector<CellAddress> sample;
    for (std::size_t left = rings.size(); const auto& ring : rings) {
        const auto share = std::min(ring.size(), (size - sample.size()) / left--);
        for (std::size_t step = 0; step < share; ++step)
            sample.push_back(ring[step * ring.size() / share]);
    }
    return sample;
}

} // namespace

std::vector<TrialCell> cellsToProve(const Matrix& matrix, const DiffReach& reach,
                                    const PatchChoice& choice, TrialCells& cells)
{
    auto all = matrix.resultsWhere(
        [&](CellAddress at) { return choice.columns[at.column] && matrix.after(at); });
    auto meant = meantCells(matrix, reach, choice, all);
    if (meant.empty())
        throw Error(choice.named ? "none of the selected cells is red or is changed by the patch"
                                 : "no cell is red, and the patch frees none; choose the cells "
                                   "that it is for with --filter");
    std::map<CellAddress, TrialRole> roles;
    for (const auto& [at, expected] : meant) {
        if (!cells.canRun(at))
            throw Error(matrix.reported(at).nodeId(),
                        "is no Python test of the repository, so a trial cannot run it; choose "
                        "other cells with --filter");
        roles.emplace(at, TrialRole::Selected);
    }
    std::erase_if(all, [&](CellAddress at) { return !cells.canRun(at); });
    for (const CellAddress at : all) {
        if (reach.cells.contains(at))
            roles.try_emplace(at, TrialRole::Reached);
    }
    for (const CellAddress at : sampleAround(matrix, roles, all, choice.sample))
        roles.emplace(at, TrialRole::Sample);

    std::vector<TrialCell> chosen;
    for (const auto& [at, role] : roles)
        chosen.emplace_back(cells.cellAt(at, role)).expected = std::move(meant[at]);
    return chosen;
}

} // namespace crosshatch
