#include "models/suite/gate_devices.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_naming.h"
#include "models/suite/dialect.h"

#include <algorithm>
#include <functional>
#include <set>

namespace crosshatch {

bool mayActOn(const Gate& gate, const std::string& backend)
{
    Facts facts{{fact::machine, backend}};
    for (const char* name : {fact::device, fact::moduleDevice, fact::gpu, fact::copySuffix})
        facts[name] = deviceOf(backend);
    return gate.condition.evaluate(facts) != Truth::No;
}

std::string devicesOf(const Gate& gate)
{
    Condition::Mentions mentions;
    gate.condition.addMentions(mentions);
    if (mentions.empty())
        return gate.condition.isNever() ? "none" : "all";
    std::set<std::string> named;
    for (const char* name :
         {fact::device, fact::moduleDevice, fact::machine, fact::gpu, fact::copySuffix})
        named.insert(mentions[name].begin(), mentions[name].end());
    const bool onOthers = mayActOn(gate, "<any other>");
    std::erase_if(named, [&](const auto& backend) { return mayActOn(gate, backend) == onOthers; });
    if (!onOthers)
        return named.empty() ? "none" : joined(named, ", ");
    const auto isNamed = [&](auto device) { return named.contains(std::string(device)); };
    for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
        if (!naming->anyPlugin.empty() && std::ranges::all_of(naming->builtIn, isNamed))
            return std::string(naming->anyPlugin);
    }
    return named.empty() ? "all" : "all but " + joined(named, ", ");
}

std::vector<std::string> modesOf(const Gate& gate)
{
    const auto mayActUnder = [&](const std::string& mode) {
        return gate.condition.evaluate({{fact::mode, mode}}) != Truth::No;
    };
    if (mayActUnder("<any other>"))
        return {};
    Condition::Mentions mentions;
    gate.condition.addMentions(mentions);
    auto modes = std::move(mentions[fact::mode]);
    std::erase_if(modes, std::not_fn(mayActUnder));
    return modes;
}

std::string withModes(const std::string& devices, const std::vector<std::string>& modes)
{
    return modes.empty() ? devices : (devices == "all" ? "" : devices + ": ") + joined(modes, ", ");
}

} // namespace crosshatch
