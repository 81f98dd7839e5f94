#include "app/workspace/patch_targets.h"

#include "app/workspace/tracing.h"
#include "models/domain/text.h"
#include "models/patch/decorator_style.h"
#include "models/patch/op_set_style.h"
#include "models/store/store.h"

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

using Targets = std::map<CellAddress, Target>;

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

/// Why an expected failure would not hold for the cell; empty if it would.
std::string obstacleToXFail(const Target& target, const std::vector<AttemptDetail>& attempts)
{
    for (const AttemptDetail& attempt : attempts) {
        if (isGreen(attempt.outcome))
            return "it sometimes passes";
        if (failedInClassSetUp(attempt)
            || mentionsAny(
                attempt, {"failed on setup", "failed on teardown", "in setUp\n", "in tearDown\n"}))
            return "it fails in set-up or tear-down";
        if (mentionsAny(attempt, {"crashed while running", "Fatal Python error", "SIGSEGV",
                                  "SIGABRT", "SIGIOT"}))
            return "it crashes";
    }
    const bool hasOpSet = !target.test.function->opSets.empty() && operatorOf(target.test);
    return hasOpSet || canExpectFailure(target.test)
               ? ""
               : "no decorator can expect its failure on one device alone";
}

/// Sets `coversDevice` and `coversAllDevices` from the other results of the targets' classes.
void markCoverage(Targets& targets, const Matrix& matrix, TestIndex& index,
                  const std::stop_token& stop)
{
    const auto groupOf = [&](std::uint32_t row) {
        return matrix.catalog().groupOf(matrix.rows()[row].test);
    };
    std::set<GroupId> groups;
    std::map<std::pair<const TestFunction*, std::string>, std::set<std::optional<Effect>>> effects;
    for (const auto& [at, target] : targets)
        groups.insert(groupOf(at.row));
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        for (std::uint32_t column = 0;
             column < matrix.columnCount() && groups.contains(groupOf(row)); ++column) {
            const CellAddress at{row, column};
            const auto test =
                matrix.after(at) ? traceCell(index, matrix, at, stop).test : std::nullopt;
            if (!test)
                continue;
            // The same test in a variant column of the same device cannot be told apart anyway.
            const auto target = std::find_if(
                targets.lower_bound({row, 0}), targets.lower_bound({row + 1, 0}),
                [&](const auto& one) {
                    return one.second.test.factOr(fact::device) == test->factOr(fact::device)
                           && (one.first == at || test->facts.contains(fact::device));
                });
            const bool isTarget = target != targets.lower_bound({row + 1, 0});
            const auto effect = isTarget ? std::optional(target->second.effect) : std::nullopt;
            effects[{test->function, std::string(test->factOr(fact::device))}].insert(effect);
            effects[{test->function, "*"}].insert(effect);
        }
    }
    for (auto& [at, target] : targets) {
        const auto* function = target.test.function;
        target.coversDevice =
            effects[{function, std::string(target.test.factOr(fact::device))}].size() == 1;
        target.coversAllDevices = effects[{function, "*"}].size() == 1;
    }
}

} // namespace

std::vector<TargetGroup> findTargets(const std::filesystem::path& storeFile, const Matrix& matrix,
                                     TestIndex& index, const PatchRequest& request, Patch& patch,
                                     const std::stop_token& stop)
{
    const Store store(storeFile);
    Targets targets;
    for (const CellAddress at : std::set(request.cells.begin(), request.cells.end())) {
        if (!isRed(matrix.after(at).outcome))
            continue;
        ++patch.redCells;
        auto [test, failure, listed] = traceCell(index, matrix, at, stop);
        if (!test) {
            patch.warnings.push_back({describeCell(matrix, at), "left out: " + failure});
            continue;
        }
        Target& target = targets[at] = {std::move(*test), request.effect};
        if (request.effect == Effect::Skip && matrix.after(at).outcome != Outcome::Error)
            continue;
        const auto attempts = store.loadAttempts(matrix.head(), matrix.columns()[at.column].name,
                                                 matrix.rows()[at.row].test);
        target.failedInClassSetUp = std::ranges::any_of(attempts, failedInClassSetUp);
        if (const auto obstacle = obstacleToXFail(target, attempts);
            target.effect == Effect::XFail && !obstacle.empty()) {
            target.effect = Effect::Skip;
            patch.warnings.push_back(
                {describeCell(matrix, at), "needs a skip instead: " + obstacle});
        }
    }
    markCoverage(targets, matrix, index, stop);

    std::vector<TargetGroup> groups;
    std::map<std::pair<const void*, bool>, std::size_t> groupIndexes;
    for (auto& [at, target] : targets) {
        const void* owner = target.test.function;
        if (target.failedInClassSetUp)
            owner = target.test.testClass.get();
        const bool hasOperator = !target.failedInClassSetUp && operatorOf(target.test);
        const auto [entry, added] = groupIndexes.try_emplace({owner, hasOperator}, groups.size());
        TargetGroup& group = added ? groups.emplace_back() : groups[entry->second];
        group.cells.push_back(at);
        group.targets.push_back(std::move(target));
    }
    return groups;
}

std::string describeCell(const Matrix& matrix, CellAddress at)
{
    return matrix.reported(at).nodeId() + " on " + matrix.columns()[at.column].name;
}

} // namespace crosshatch
