#include "models/domain/text.h"
#include "models/lint/faults.h"
#include "models/review/finding.h"
#include "models/suite/backend.h"
#include "models/suite/gate_devices.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool coversClass(const SkipSite& site)
{
    return site.kind.is(SiteTrait::CoversClass) || site.gate.stage == Stage::ClassMark;
}

/// The worst that a cell did in those runs, where it ran.
Outcome latestOutcome(const Matrix& matrix, CellAddress at, std::span<const Run* const> otherRuns,
                      std::set<std::string>& runNames)
{
    Outcome worst = Outcome::Absent;
    const Matrix::Row& row = matrix.rows()[at.row];
    for (const Run* run : otherRuns) {
        const Column* column = run->column(matrix.columns()[at.column].name);
        const Outcome outcome =
            column ? column->at(run == matrix.base() ? row.baseTest : row.test).outcome
                   : Outcome::Absent;
        if (outcome == Outcome::Absent || outcome == Outcome::Skip)
            continue;
        runNames.insert(run->info.name);
        worst = severity(outcome) > severity(worst) ? outcome : worst;
    }
    return worst;
}

/// The columns whose backend the reason of a site names, as in "hangs on XPU".
std::set<std::uint32_t> blamedColumns(const DeclaredSite& site, const Matrix& matrix,
                                      std::span<const CellAddress> cells)
{
    const auto reason = lowered(site.reason());
    const auto words = split(reason, " \t.,:;()[]'\"/_-");
    std::set<std::uint32_t> blamed;
    for (const CellAddress at : cells) {
        if (std::ranges::count(words, backendOf(matrix.columns()[at.column].name)) > 0)
            blamed.insert(at.column);
    }
    return blamed;
}

} // namespace

std::optional<LintFinding> excessOf(const DeclaredSite& site, const Matrix& matrix,
                                    std::span<const CellAddress> cells,
                                    std::span<const Run* const> otherRuns)
{
    if (site.gate.effect != Effect::Skip || cells.size() < 2 || otherRuns.empty())
        return std::nullopt;
    std::vector<CellAddress> passed;
    std::vector<CellAddress> failed;
    std::set<std::string> runNames;
    std::set<std::uint32_t> badRows;
    std::set<std::uint32_t> badColumns;
    for (const CellAddress at : cells) {
        const Outcome outcome = latestOutcome(matrix, at, otherRuns, runNames);
        if (outcome == Outcome::Pass) {
            passed.push_back(at);
        } else if (outcome != Outcome::Absent) {
            failed.push_back(at);
            badRows.insert(at.row);
            badColumns.insert(at.column);
        }
    }
    // If nothing failed then, the fault came later, and only the reason tells where.
    if (failed.empty() && site.gate.condition.evaluate({}) == Truth::Yes)
        badColumns = blamedColumns(site, matrix, cells);
    const bool sparesTests = coversClass(site) && !failed.empty();
    const bool sparesDevices = !badColumns.empty() && devicesOf(site.gate) == "all";
    std::erase_if(passed, [&](CellAddress at) {
        return !(sparesTests && !badRows.contains(at.row))
               && !(sparesDevices && !badColumns.contains(at.column));
    });
    if (passed.empty())
        return std::nullopt;
    return LintFinding{SiteFault::Kind::TooBroad,
                       site.location,
                       "it also skips " + describeCells(matrix, passed) + ", which passed in "
                           + joined(runNames, " and ")
                           + (failed.empty()
                                  ? "; its reason names another device"
                                  : "; only " + describeCells(matrix, failed) + " did not"),
                       {},
                       passed};
}

} // namespace crosshatch
