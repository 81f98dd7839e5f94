#include "models/domain/text.h"
#include "models/review/device_reach.h"
#include "models/review/guard_fate.h"
#include "models/suite/dialect.h"
#include "models/suite/skip_conventions.h"
#include "models/triage/causes/tracing.h"
#include "models/triage/failures/failure_text.h"

#include <algorithm>
#include <optional>
#include <set>

namespace crosshatch {
namespace {

/// "Nearly all" of a class, in percent.
constexpr std::size_t leastSkippedShare = 75;

/// The head's cells of one class in one column.
struct EnabledClass {
    std::vector<CellAddress> skipped;
    std::size_t size = 0;
    /// It is a plain class, or the base had it for this device already.
    bool isOld = false;
    /// All that the base had of it was skipped too.
    bool wasSkipped = true;
};

std::vector<EnabledClass> skippedClasses(const Matrix& matrix)
{
    std::vector<EnabledClass> found;
    for (std::uint32_t row = 0; row < matrix.rowCount();) {
        std::map<std::pair<std::uint32_t, std::string_view>, EnabledClass> classes;
        for (const GroupId group = matrix.groupOf(row);
             row < matrix.rowCount() && matrix.groupOf(row) == group; ++row) {
            for (const std::uint32_t column : matrix.columnsOf(row)) {
                const CellAddress at{row, column};
                const Cell cell = matrix.after(at);
                if (!cell)
                    continue;
                EnabledClass& one = classes[{column, matrix.nameForm(at)->device}];
                ++one.size;
                if (cell.outcome == Outcome::Skip)
                    one.skipped.push_back(at);
                const Cell old = matrix.before(at);
                one.isOld =
                    one.isOld || matrix.nameForm(at)->device.empty()
                    || (old && !matrix.base()->texts.nameForms[raw(old.nameForm)].device.empty());
                one.wasSkipped = one.wasSkipped && (!old || old.outcome == Outcome::Skip);
            }
        }
        for (auto& [key, one] : classes) {
            if (100 * one.skipped.size() >= leastSkippedShare * one.size)
                found.push_back(std::move(one));
        }
    }
    return found;
}

bool wasGenericElsewhere(const Matrix& matrix, CellAddress at)
{
    for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
        if (const auto* old = matrix.reportedAtBase({at.row, column}).nameForm;
            old && !old->device.empty())
            return true;
    }
    return false;
}

std::string neverRunsDetail(const Matrix& matrix, const EnabledClass& enabled)
{
    std::map<std::string, std::size_t> reasons;
    for (const CellAddress at : enabled.skipped)
        ++reasons[headlineOf(matrix.message(at))];
    const auto& reason =
        std::ranges::max_element(reasons, {}, [](auto& one) { return one.second; })->first;
    return std::string("the device was enabled for the class, but ")
           + (enabled.skipped.size() == enabled.size ? "all" : "nearly all") + " of it is skipped"
           + (reason.empty()
                  ? ""
                  : std::string(reasons.size() > 1 ? " (mostly \"" : " (\"") + reason + "\")");
}

/// What the sources say of whether this change enabled the device. It adds their evidence.
Truth addEnablingCommit(const ReviewContext& context, const PlacedTest& now, Finding& finding)
{
    const CellAddress at = finding.cells.front();
    const auto device = deviceNameFormOf(context.matrix, at);
    const auto reach = reachOf(*now.test.testClass, device, *context.newest, context.stop);
    addFindingSources(finding.findingSources,
                      findingSourcesOf(reach, *context.newest, false, context.stop));
    if (!context.history)
        return Truth::Unknown;

    ChangeHistory& history = *context.history;
    const auto places = context.placesOf(now.place, at);
    const auto before = history.base().find(places.back(), context.stop);
    const auto oldReach =
        before ? reachOf(*before->testClass, device, history.base(), context.stop) : DeviceReach{};
    if (reach.calls.empty()) {
        // A class that is written out for its device is enabled by being there.
        finding.origin = history.since({now.place}, [&](auto& test, Revision&) {
            return test.testClass->name == now.place.className;
        });
        finding.originIsLikely = finding.knowsOrigin();
        return Truth::Unknown;
    }
    if (reach.words == oldReach.words)
        return Truth::No;
    const bool isRead =
        reach.generated != Truth::No && (oldReach.calls.empty() || oldReach.generated == Truth::No);
    finding.origin = history.since(places, [&](auto& test, Revision& revision) {
        const auto then = reachOf(*test.testClass, device, revision, context.stop);
        return !then.calls.empty()
               && (isRead ? then.generated != Truth::No : then.hasEdit(oldReach, reach));
    });
    if (!finding.knowsOrigin())
        return Truth::Unknown;
    finding.originIsLikely = !isRead && reach.mentions == oldReach.mentions;
    return finding.originIsLikely ? Truth::Unknown : Truth::Yes;
}

/// A class that was there all along is enabled by lifting the guard that covered all of it.
Truth addLiftedGuard(const ReviewContext& context, const PlacedTest& now, Finding& finding)
{
    const CellAddress at = finding.cells.front();
    const auto before = context.atBase(at);
    const auto traced = before ? traceTest(context.base->index(), context.matrix.reportedAtBase(at),
                                           context.matrix.columns()[at.column].name, context.stop)
                                     .test
                               : std::nullopt;
    const auto causes =
        traced ? explainOutcome(*traced, Outcome::Skip, context.matrix.messageAtBase(at)).causes
               : std::vector<Cause>();
    if (!before || causes.empty())
        return Truth::No;
    const SkipSite& guard = causes.front().site;
    const auto coversClass = [](const GeneratedTest& test, const Location& site) {
        return std::ranges::any_of(test.testClass->sites, [&](const SkipSite& other) {
            return SiteKey(other.location) == SiteKey(site);
        });
    };
    // Where a guard of the class still acts, it was only reworded or replaced.
    if (!coversClass(before->test, guard.location) || finding.findingSources.empty()
        || std::ranges::any_of(finding.findingSources,
                               [&](auto& gate) { return coversClass(now.test, gate.location); }))
        return Truth::No;
    const GuardFate fate(guard, before->test, context.history->base().normalizer(), context.stop);
    finding.origin =
        context.history->since({now.place, before->place}, [&](auto& test, Revision& revision) {
            return fate.in(test, revision.normalizer()).kind != GuardFate::Kind::Kept;
        });
    finding.findingSources.push_back({"old guard", guard.location, true});
    return finding.knowsOrigin() ? Truth::Yes : Truth::No;
}

/// They come before any other evidence.
void addGatesOfCells(const ReviewContext& context, Finding& finding)
{
    std::vector<FindingSource> gates;
    for (const CellAddress at : finding.cells) {
        if (const auto causes = context.head->explain(context.matrix, at, context.stop).causes;
            !causes.empty())
            addFindingSources(gates, {{"gate", causes.front().site.location}});
    }
    std::ranges::sort(gates, {}, [](auto& gate) { return SiteKey(gate.location); });
    addFindingSources(gates, finding.findingSources);
    finding.findingSources = std::move(gates);
}

bool isSkippedForNewReason(const Matrix& matrix, const EnabledClass& skipped)
{
    const CellAddress at = skipped.skipped.front();
    return skipped.wasSkipped && matrix.before(at)
           && matrix.message(at) != matrix.messageAtBase(at);
}

bool isListedByName(const PlacedTest& now)
{
    return std::ranges::any_of(now.test.testClass->sites, [](const SkipSite& site) {
        return site.kind.is(SiteTrait::ListsDevices);
    });
}

/// A class has that form unless it says otherwise, so having it says nothing of intent.
bool isDefaultDevice(std::string_view device)
{
    return std::ranges::any_of(partsOfDialects<&Dialect::skips>(), [&](const auto* skips) {
        return !device.empty() && skips->defaultDevice == device;
    });
}

/// Each column with the files that the base ran there, under the names that the head gives them.
std::set<std::pair<std::uint32_t, std::string_view>> filesThatBaseRan(const Matrix& matrix)
{
    std::set<std::pair<std::uint32_t, GroupId>> groups;
    for (const CellAddress at :
         matrix.resultsWhere([&](auto one) { return bool(matrix.before(one)); }))
        groups.emplace(at.column, matrix.groupOf(at.row));
    std::set<std::pair<std::uint32_t, std::string_view>> files;
    for (const auto& [column, group] : groups)
        files.emplace(column, matrix.catalog().group(group).file);
    return files;
}

} // namespace

std::vector<Finding> neverRunsFindings(const ReviewContext& context)
{
    const Matrix& matrix = context.matrix;
    std::vector<Finding> findings;
    std::optional<std::set<std::pair<std::uint32_t, std::string_view>>> ranAtBase;
    for (const EnabledClass& enabled : skippedClasses(matrix)) {
        throwIfStopped(context.stop);
        if (enabled.isOld && !(context.history && isSkippedForNewReason(matrix, enabled)))
            continue;
        const CellAddress first = enabled.skipped.front();
        const auto now = context.atHead(first);
        if (!enabled.isOld && isDefaultDevice(matrix.nameForm(first)->device)
            && !wasGenericElsewhere(matrix, first) && !(now && isListedByName(*now)))
            continue;
        Finding finding{FindingKind::NeverRuns, enabled.skipped, neverRunsDetail(matrix, enabled)};
        finding.cause = std::to_string(raw(matrix.groupOf(first.row))) + finding.detail;
        Truth wasEnabled = enabled.isOld ? Truth::No : Truth::Unknown;
        if (now && enabled.isOld) {
            addGatesOfCells(context, finding);
            wasEnabled = addLiftedGuard(context, *now, finding);
        } else if (now) {
            wasEnabled = addEnablingCommit(context, *now, finding);
        }
        // Where the base did not run the file, results show only that nobody ran the class then.
        if (wasEnabled == Truth::Unknown) {
            if (!ranAtBase)
                ranAtBase = filesThatBaseRan(matrix);
            const auto file = matrix.catalog().group(matrix.groupOf(first.row)).file;
            wasEnabled = ranAtBase->contains({first.column, file}) ? wasEnabled : Truth::No;
        }
        if (wasEnabled == Truth::No)
            continue;
        if (now && !enabled.isOld)
            addGatesOfCells(context, finding);
        finding.certain = wasEnabled == Truth::Yes;
        findings.push_back(std::move(finding));
    }
    return findings;
}

} // namespace crosshatch
