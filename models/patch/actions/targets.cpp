#include "models/patch/actions/targets.h"

#include "models/domain/text.h"
#include "models/patch/actions/reach.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool mentionsAny(const AttemptDetail& attempt, std::initializer_list<std::string_view> phrases)
{
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
        return contains(attempt.message, phrase) || contains(attempt.traceback, phrase);
    });
}

bool failedInClassSetUp(const AttemptDetail& attempt)
{
    return attempt.outcome == Outcome::Error
           && mentionsAny(attempt,
                          {"in setUpClass", "def setUpClass", "in setup_class", "def setup_class"});
}

bool failedInSetUp(const AttemptDetail& attempt)
{
    return failedInClassSetUp(attempt)
           || mentionsAny(attempt, {"failed on setup", "failed on teardown", "in setUp\n",
                                    "in tearDown\n", "    def setUp(", "    def tearDown("});
}

/// Why an expected failure would not hold for the cell; empty if it would.
std::string obstacleToXFail(const std::vector<AttemptDetail>& attempts)
{
    for (const AttemptDetail& attempt : attempts) {
        if (isGreen(attempt.outcome))
            return "it sometimes passes";
        if (failedInSetUp(attempt))
            return "it fails in set-up or tear-down";
        if (mentionsAny(attempt, {"crashed while running", "Fatal Python error", "SIGSEGV",
                                  "SIGABRT", "SIGIOT", "Segmentation fault"}))
            return "it crashes";
        if (mentionsAny(attempt, {"Failed: Timeout", "from pytest-timeout"}))
            return "it times out";
    }
    return "";
}

std::string_view deviceIn(const Matrix& matrix, CellAddress at)
{
    const std::string_view generated = matrix.reported(at).nameForm->device;
    const auto backend = backendOf(matrix.columns()[at.column].name);
    const bool isUnnamed = generated.empty() || standsForPlugins(generated);
    return isUnnamed && isKnownBackend(backend) ? deviceOf(backend) : generated;
}

/// Sets what depends on the other columns of the target's row.
void compareColumns(CellTarget& cell, const PatchContext& context,
                    const std::set<CellAddress>& selected)
{
    const Matrix& matrix = context.matrix;
    Target& target = cell.target;
    const auto own = flagsOf(target.column);
    std::set<RunFlag> flags(own.begin(), own.end());
    std::vector<std::string> failing;
    bool plainTwinFails = false;
    for (CellAddress other{cell.at.row, 0}; other.column < matrix.columnCount(); ++other.column) {
        const auto& column = matrix.columns()[other.column].name;
        const bool isSelected = selected.contains(other);
        if (isSelected)
            failing.push_back(column);
        target.failsOnCpuToo = target.failsOnCpuToo || (isSelected && backendOf(column) == "cpu");
        if (!matrix.after(other) || deviceIn(matrix, other) != deviceIn(matrix, cell.at))
            continue;
        plainTwinFails = plainTwinFails || (isSelected && flagsOf(column).empty());
        for (const RunFlag& flag : isSelected || matrix.after(other).outcome == Outcome::Skip
                                       ? std::vector<RunFlag>()
                                       : flagsOf(column)) {
            if (!flags.contains(flag))
                flags.insert({flag.name, false});
        }
    }
    if (plainTwinFails)
        std::erase_if(flags, [](const RunFlag& flag) { return flag.isSet; });
    target.flags.assign(flags.begin(), flags.end());
    const bool isFlaky = matrix.after(cell.at).outcome == Outcome::Flaky;
    target.reason =
        reasonOf(context.order, (isFlaky ? "Flaky on " : "Fails on ") + joined(failing, ", "));
}

/// A site that has come since the run, or that the run did not heed.
const SkipSite* siteThatSilences(PatchContext& context, const CellTarget& cell)
{
    const Trace trace = traceCell(*context.index, context.matrix, cell.at, context.stop);
    for (const auto& [site, applies] : sitesOf(trace)) {
        const Effect effect = site->gate.effect;
        // A runner may leave such a list aside. That a test was generated is beyond doubt.
        const bool isListed = isListEntry(trace, site)
                              && (site->gate.stage == Stage::Collection
                                  || site->location.file->path.ends_with(".json"));
        const bool suffices = effect == Effect::Skip || (effect == Effect::Omit && isListed)
                              || (effect == cell.target.effect && cell.obstacleToXFail.empty());
        if (applies == Truth::Yes && suffices && actsInTime(site->gate.stage, cell.target)
            && site->location.file->inRepository && (isListed || !context.readsRunsCommit))
            return site;
    }
    return nullptr;
}

} // namespace

bool actsInTime(Stage stage, const Target& target)
{
    return stage <= (target.failedInClassSetUp ? Stage::SetUpClass
                     : target.failedInSetUp    ? Stage::SetUp
                                               : Stage::Body);
}

std::string reasonOf(const PatchOrder& order, const std::string& fallback)
{
    const auto reason = trimmed(order.reason).empty() ? fallback : order.reason;
    const auto link = trimmed(order.issue);
    return link.empty() || contains(reason, link)
               ? reason
               : reason + (reason.empty() ? "See " : ", see ") + std::string(link);
}

CellTarget targetOf(PatchContext& context, const StoredCell& storedCell)
{
    Trace trace = traceCell(*context.index, *storedCell.matrix, storedCell.at, context.stop);
    const ReportedTest reported = storedCell.matrix->reported(storedCell.at);
    const auto fallback = deviceIn(*storedCell.matrix, storedCell.at);
    std::string device(trace.test ? trace.test->factOr(fact::device, fallback) : fallback);
    return {{std::move(trace.test), *reported.nameForm, reported.name, reported.nodeId(),
             storedCell.column(), std::move(device)},
            storedCell.at,
            std::move(trace.failure)};
}

std::vector<CellTarget> targetsToSilence(PatchContext& context, Effect effect)
{
    const Matrix& matrix = context.matrix;
    std::set<CellAddress> selected;
    for (const CellAddress at : context.order.cells) {
        const Outcome outcome = matrix.after(at).outcome;
        if (isRed(outcome) || (outcome == Outcome::Flaky && context.order.includesFlaky))
            selected.insert(at);
    }
    std::vector<CellTarget> targets;
    for (const CellAddress at : selected) {
        CellTarget cell = targetOf(context, {&matrix, at});
        if (context.order.action == PatchAction::Sync
            && (!cell.target.test || cell.target.test->function->opSets.empty()))
            continue;
        ++context.wantedCells;
        cell.target.effect = effect;
        compareColumns(cell, context, selected);
        const auto attempts = context.store.attempts(at);
        cell.target.failedInClassSetUp = std::ranges::any_of(attempts, failedInClassSetUp);
        cell.target.failedInSetUp = std::ranges::any_of(attempts, failedInSetUp);
        cell.obstacleToXFail = matrix.after(at).outcome == Outcome::Flaky
                                   ? "it sometimes passes"
                                   : obstacleToXFail(attempts);
        const auto code = cell.target.test ? cell.target.test->function->location.text() : "";
        cell.target.hasSubtests =
            contains(code, ".subTest(")
            || std::ranges::any_of(attempts, [](const AttemptDetail& attempt) {
                   return mentionsAny(attempt, {" in subTest\n", ".subTest("});
               });
        if (contains(code, "subtests.test("))
            cell.obstacleToXFail = "it has subtests of pytest's";
        if (const SkipSite* site = siteThatSilences(context, cell))
            context.warn(at, "left out: " + site->location.place() + " already silences it");
        else
            targets.push_back(std::move(cell));
    }
    return targets;
}

void markCoverage(PatchContext& context, std::span<CellTarget> targets)
{
    const Matrix& matrix = context.matrix;
    const auto groupOf = [&](std::uint32_t row) {
        return matrix.catalog().groupOf(matrix.rows()[row].test);
    };
    // Heirs of a test share its `def` and its name.
    std::set<GroupId> groups;
    std::set<std::string_view> names;
    // The same test in another column of the same device is told apart by flags.
    std::map<std::pair<std::uint32_t, std::string>, Effect> wanted;
    for (const CellTarget& cell : targets) {
        groups.insert(groupOf(cell.at.row));
        names.insert(matrix.catalog().name(matrix.rows()[cell.at.row].test));
        wanted[{cell.at.row,
                cell.target.device.empty() ? cell.target.column : cell.target.device}] =
            cell.obstacleToXFail.empty() ? cell.target.effect : Effect::Skip;
    }
    // By the `def`, the device or "*", and the operator or "*".
    std::map<std::tuple<SiteKey, std::string, std::string>, std::set<std::optional<Effect>>>
        effects;
    for (CellAddress at; at.row < matrix.rowCount(); ++at.row) {
        const bool isRelated = groups.contains(groupOf(at.row))
                               || names.contains(matrix.catalog().name(matrix.rows()[at.row].test));
        for (at.column = 0; at.column < matrix.columnCount() && isRelated; ++at.column) {
            const Target other =
                matrix.after(at) ? targetOf(context, {&matrix, at}).target : Target();
            if (!other.test)
                continue;
            const auto found =
                wanted.find({at.row, other.device.empty() ? other.column : other.device});
            const auto effect = found == wanted.end() ? std::nullopt : std::optional(found->second);
            for (const std::string& device : {other.device, std::string("*")}) {
                effects[{SiteKey(other.test->function->location), device, "*"}].insert(effect);
                effects[{SiteKey(other.test->function->location), device,
                         std::string(other.test->factOr(fact::op))}]
                    .insert(effect);
            }
        }
    }
    for (CellTarget& cell : targets) {
        Target& target = cell.target;
        const auto isWhole = [&](const std::string& device, bool ofOperator) {
            return target.test
                   && effects[{SiteKey(target.test->function->location), device,
                               std::string(ofOperator ? target.test->factOr(fact::op) : "*")}]
                              .size()
                          == 1;
        };
        target.coversDevice = isWhole(target.device, false);
        target.coversAllDevices = isWhole("*", false);
        target.coversOperator = isWhole(target.device, true);
        target.coversOperatorEverywhere = isWhole("*", true);
    }
}

} // namespace crosshatch
