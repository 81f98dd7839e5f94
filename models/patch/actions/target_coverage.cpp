#include "models/patch/actions/target_coverage.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {

void markCoverage(std::span<CellTarget> targets, const SeenCases& seen,
                  std::span<const CellTarget> unseen)
{
    // The same test in another column of the same device is told apart by flags.
    const auto keyOf = [](const Target& one) {
        return std::pair(one.nodeId, one.device.empty() ? one.column : one.device);
    };
    std::map<std::pair<std::string, std::string>, Effect> wanted;
    for (const CellTarget& cell : targets)
        wanted[keyOf(cell.target)] =
            cell.obstacleToXFail.empty() ? cell.target.effect : Effect::Skip;
    // By the `def`, the device or "*", and the operator or "*".
    std::map<std::tuple<SiteKey, std::string, std::string>, std::set<std::optional<Effect>>>
        effects;
    std::map<SiteKey, std::set<std::string>> spared;
    const auto add = [&](const Target& other) {
        if (!other.test)
            return;
        const auto found = wanted.find(keyOf(other));
        const auto effect = found == wanted.end() ? std::nullopt : std::optional(found->second);
        const SiteKey definition(other.test->function->location);
        if (!effect)
            spared[definition].insert(other.device.empty() ? other.column : other.device);
        for (const std::string& device : {other.device, std::string("*")}) {
            effects[{definition, device, "*"}].insert(effect);
            effects[{definition, device, std::string(other.test->factOr(fact::op))}].insert(effect);
        }
    };
    std::set<SiteKey> counted;
    for (const CellTarget& cell : targets) {
        add(cell.target);
        if (const auto& test = cell.target.test;
            test && counted.emplace(test->function->location).second)
            std::ranges::for_each(seen.resultsOf(*test->function), add);
    }
    for (const CellTarget& cell : unseen)
        add(cell.target);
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
        if (target.test) {
            const auto& devices = spared[SiteKey(target.test->function->location)];
            target.runsElsewhere = devices.size() > devices.count(keyOf(target).second);
        }
        target.coversOperator = isWhole(target.device, true);
        target.coversOperatorEverywhere = isWhole("*", true);
    }
}

} // namespace crosshatch
