#include "models/review/device_reach.h"
#include "models/suite/failure_wording.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The commit since which the test has run on the device, and has mixed a tensor of the CPU's in.
Origin originOfMixing(const ReviewContext& context, const std::vector<TestPlace>& places,
                      const NameForm& device)
{
    const auto& stop = context.stop;
    return context.history->since(places, [&](const GeneratedTest& test, Revision& revision) {
        return reachOf(*test.testClass, device, revision, stop).generated != Truth::No
               && std::ranges::any_of(revision.tensors()(test, stop),
                                      &PlacelessTensor::meetsDevice);
    });
}

/// For a tensor that says "cpu", which may as well be there on purpose.
Origin originOfCpuMention(const ReviewContext& context, const std::vector<TestPlace>& places)
{
    const auto mentions = [&](const GeneratedTest& test, Revision& revision) {
        return mentionsOf("cpu",
                          revision.normalizer().of(test.function->location, context.stop).words);
    };
    ChangeHistory& history = *context.history;
    const auto before = history.base().find(places.back(), context.stop);
    const std::size_t old = before ? mentions(*before, history.base()) : 0;
    return history.since(places,
                         [&](auto& test, Revision& at) { return mentions(test, at) > old; });
}

void blameMismatch(const ReviewContext& context, CellAddress at, const PlacedTest& now,
                   Finding& finding)
{
    const auto places = context.placesOf(now.place, at);
    const auto device = deviceNameFormOf(context.matrix, at);
    finding.origin = originOfMixing(context, places, device);
    if (finding.knowsOrigin())
        return;
    context.suspectSoleEdit(finding, places);
    if (!finding.knowsOrigin())
        finding.origin = originOfCpuMention(context, places);
    // A test that is new on the device has failed there since it came.
    if (!finding.knowsOrigin() && !context.matrix.before(at)) {
        finding.origin = context.history->since(places, [&](auto& test, Revision& revision) {
            return reachOf(*test.testClass, device, revision, context.stop).generated != Truth::No;
        });
    }
    finding.originIsLikely = finding.knowsOrigin();
}

Finding mismatchOf(const ReviewContext& context, CellAddress at,
                   const std::optional<PlacedTest>& now)
{
    Finding finding{FindingKind::DeviceMismatch, {at}, "fails on tensors of different devices"};
    finding.cause = std::to_string(raw(context.matrix.groupOf(at.row)));
    if (!now)
        return finding;
    for (const PlacelessTensor& tensor : context.newest->tensors()(now->test, context.stop))
        finding.findingSources.push_back(
            {tensor.saysCpu ? "made on the CPU" : "made with no device", tensor.call});
    if (finding.findingSources.empty())
        finding.findingSources.push_back({"test", now->test.function->location});
    if (context.history)
        blameMismatch(context, at, *now, finding);
    // One commit that makes a class device-generic may break many of its tests.
    if (!finding.knowsOrigin())
        finding.cause = finding.findingSources.front().location.place();
    return finding;
}

} // namespace

std::vector<Finding> deviceMismatchFindings(const ReviewContext& context)
{
    const Matrix& matrix = context.matrix;
    std::vector<Finding> findings;
    std::map<std::pair<const TestFunction*, std::uint32_t>, std::size_t> byFunction;
    for (const CellAddress at : matrix.cellsThat(
             {Change::Regression, Change::NewFailure, Change::NoBaseline, Change::StillFailing})) {
        throwIfStopped(context.stop);
        // One that the base had too is not this change's.
        if (!saysDeviceMismatch(matrix.message(at))
            || (isRed(matrix.before(at).outcome) && saysDeviceMismatch(matrix.messageAtBase(at))))
            continue;
        const auto now = context.atHead(at);
        const auto index =
            now ? byFunction.try_emplace({now->test.function, at.column}, findings.size())
                      .first->second
                : findings.size();
        if (index == findings.size())
            findings.push_back(mismatchOf(context, at, now));
        else
            findings[index].cells.push_back(at);
    }
    return findings;
}

} // namespace crosshatch
