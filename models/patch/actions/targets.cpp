#include "models/patch/actions/targets.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"
#include "models/patch/actions/case_names.h"
#include "models/patch/actions/failed_attempts.h"
#include "models/patch/actions/kinship.h"
#include "models/patch/actions/reach.h"
#include "models/suite/backend.h"
#include "models/triage/failures/failure_text.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string_view deviceIn(const NameForm& nameForm, std::string_view column)
{
    const std::string_view generated = nameForm.device;
    const auto backend = backendOf(column);
    const bool isUnnamed = generated.empty() || standsForPlugins(generated);
    return isUnnamed && isKnownBackend(backend) ? deviceOf(backend) : generated;
}

/// What an unknown generator adds to a name passes for a part of an operator that was not read. The
/// test then takes an argument that nothing accounts for.
bool mayHaveMoreInOperator(const GeneratedTest& test, SyntaxTrees& syntax)
{
    const std::string op(test.factOr(fact::op));
    const TestFunction& function = *test.function;
    if (op.empty() || (function.operators && function.operators->contains(op)))
        return false;
    std::set<std::string_view> known{"self", "device", "devices", "dtype", "dtypes"};
    for (const Parametrizer& parametrizer : function.parametrizers) {
        for (const auto& mode : parametrizer.modes)
            known.insert(mode.parameter);
    }
    for (const Choice* choice : test.choices) {
        for (const Parameter& parameter : choice->parameters)
            known.insert(parameter.name);
    }
    const auto isUnknown = [&](const python::Node& parameter) {
        return parameter.type == "identifier" && !known.contains(parameter.text);
    };
    const python::Node* parameters = syntax.nodeAt(function.location).child("parameters");
    return parameters && std::ranges::count_if(parameters->children, isUnknown) > 1;
}

/// The first words of the failure. Empty if it has none.
std::string quotedFailure(std::string_view message)
{
    constexpr std::size_t longest = 56;
    const auto headline = headlineOf(message);
    auto words = joined(split(firstLine(headline), " \t\r"), " ");
    // What follows the exception's name says more.
    if (const auto name = std::string(exceptionOf(headline)) + ": ";
        words.size() > longest && words.starts_with(name))
        words.erase(0, name.size());
    if (words.size() <= longest)
        return words;
    const auto space = words.rfind(' ', longest - 3);
    words.resize(space != words.npos && space > longest / 2 ? space
                                                            : characterStart(words, longest - 3));
    return words + "...";
}

/// Sets what depends on the other columns of the target's row.
void compareColumns(CellTarget& cell, const PatchContext& context,
                    const std::set<CellAddress>& selected)
{
    const Matrix& matrix = context.matrix;
    Target& target = cell.target;
    const CellAddress at = cell.result.at;
    const std::string& file = target.nameForm.file;
    const auto own = flagsOf(target.column, file);
    std::set<RunFlag> flags(own.begin(), own.end());
    std::vector<std::string> failing;
    bool plainTwinFails = false;
    for (CellAddress other{at.row, 0}; other.column < matrix.columnCount(); ++other.column) {
        const auto& column = matrix.columns()[other.column].name;
        const bool isSelected = selected.contains(other);
        if (isSelected)
            failing.push_back(column);
        target.failsOnCpuToo = target.failsOnCpuToo || (isSelected && backendOf(column) == "cpu");
        if (!matrix.after(other)
            || deviceIn(*matrix.reported(other).nameForm, column)
                   != deviceIn(target.nameForm, target.column))
            continue;
        plainTwinFails = plainTwinFails || (isSelected && flagsOf(column, file).empty());
        for (const RunFlag& flag : isSelected || matrix.after(other).outcome == Outcome::Skip
                                       ? std::vector<RunFlag>()
                                       : flagsOf(column, file)) {
            if (!flags.contains(flag))
                flags.insert({flag.name, false, flag.backend});
        }
    }
    if (plainTwinFails)
        std::erase_if(flags, [](const RunFlag& flag) { return flag.isSet; });
    target.flags.assign(flags.begin(), flags.end());
    const auto quoted = quotedFailure(matrix.message(at));
    target.reason = reasonOf(context.order, matrix.after(at).outcome == Outcome::Flaky
                                                ? "Flaky on " + joined(failing, ", ")
                                            : quoted.empty() ? "Fails on " + joined(failing, ", ")
                                                             : quoted);
}

/// A site that has come since the run, or that the run did not heed.
const SkipSite* siteThatSilences(PatchContext& context, const CellTarget& cell)
{
    const Trace trace = traceCell(*context.index, context.matrix, cell.result.at, context.stop);
    for (const auto& [site, applies] : sitesOf(trace)) {
        const Effect effect = site->gate.effect;
        // A runner may leave such a list aside. That a test was generated is beyond doubt.
        const bool isListed = isListEntry(trace, site)
                              && (site->gate.stage == Stage::Collection
                                  || site->location.file->path.ends_with(".json"));
        const bool suffices = effect == Effect::Skip || (effect == Effect::Omit && isListed)
                              || (effect == cell.target.effect && cell.obstacleToXFail.empty());
        // An expected failure around it would never see one.
        const bool swallowsIt = effect == Effect::SwallowedFailure
                                && cell.target.effect == Effect::XFail
                                && cell.obstacleToXFail.empty();
        if (applies == Truth::Yes && actsInTime(site->gate.stage, cell.target)
            && site->location.file->inRepository
            && (swallowsIt || (suffices && (isListed || !context.readsRunsCommit))))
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
    Trace trace = traceStored(*context.index, storedCell, context.stop);
    const auto [nameForm, name] = storedCell.names();
    const auto fallback = deviceIn(nameForm, storedCell.column());
    std::string device(trace.test ? trace.test->factOr(fact::device, fallback) : fallback);
    CellTarget cell{{std::move(trace.test), nameForm, name, ReportedTest{&nameForm, name}.nodeId(),
                     storedCell.column(), std::move(device)},
                    storedCell,
                    std::move(trace.failure)};
    cell.target.hasUnreadValues = cell.target.test
                                  && (hasUnreadValues(cell.target)
                                      || mayHaveMoreInOperator(*cell.target.test, context.syntax));
    cell.target.isGuess = storedCell.isGuess();
    return cell;
}

CellTarget targetToEdit(PatchContext& context, const StoredCell& storedCell)
{
    CellTarget cell = targetOf(context, storedCell);
    markKinship(context, cell.target);
    return cell;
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
    prepareTracing(*context.index, matrix, std::vector(selected.begin(), selected.end()),
                   context.stop);
    std::vector<CellTarget> targets;
    // The cases of one test share a reason, so that they can share an entry.
    std::map<std::tuple<const TestFunction*, std::string, std::string>, std::string> reasons;
    for (const CellAddress at : selected) {
        CellTarget cell = targetToEdit(context, {&matrix, at});
        if (context.order.action == PatchAction::Sync
            && (!cell.target.test || cell.target.test->function->opSets.empty()))
            continue;
        context.wanted.try_emplace(at);
        cell.target.effect = effect;
        compareColumns(cell, context, selected);
        if (Target& target = cell.target; target.test) {
            const std::tuple key(target.test->function, target.device,
                                 std::string(target.test->factOr(fact::op)));
            target.reason = reasons.try_emplace(key, target.reason).first->second;
        }
        targets.push_back(std::move(cell));
    }
    // The store keeps attempts in chunks, by column and test.
    std::vector<CellTarget*> asStored;
    std::ranges::transform(targets, std::back_inserter(asStored), [](auto& cell) { return &cell; });
    std::ranges::sort(asStored, {}, [&](const CellTarget* cell) {
        return std::pair(cell->result.at.column, matrix.rows()[cell->result.at.row].test);
    });
    for (CellTarget* cell : asStored)
        noteHowItFailed(context, *cell);
    std::erase_if(targets, [&](const CellTarget& cell) {
        const SkipSite* site = siteThatSilences(context, cell);
        if (site)
            context.warn(cell.result.at,
                         "left out: " + site->location.place() + " already silences it");
        return site != nullptr;
    });
    return targets;
}

} // namespace crosshatch
