#include "models/patch/actions/case_names.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_naming.h"
#include "models/suite/device_parameters.h"
#include "models/suite/dialect.h"

#include <algorithm>
#include <functional>

namespace crosshatch {
namespace {

const Choice* choiceFrom(const Parametrizer& parametrizer, const GeneratedTest& test)
{
    const auto& all = parametrizer.choices;
    const auto found = std::ranges::find_if(test.choices, [&](const Choice* choice) {
        return std::less_equal()(all.data(), choice)
               && std::less()(choice, all.data() + all.size());
    });
    return found == test.choices.end() ? nullptr : *found;
}

/// With a dash for each of its brackets, so that every value stands between two.
std::string dashedName(const std::string& name)
{
    std::string dashed = name;
    if (const auto open = name.find('['); open != name.npos && name.ends_with(']'))
        dashed[open] = dashed.back() = '-';
    return dashed;
}

std::string dtypeIn(const Choice& choice)
{
    const auto found = std::ranges::find(choice.parameters, fact::dtype, &Parameter::name);
    return found != choice.parameters.end() && found->isDtype ? found->value : "";
}

} // namespace

std::vector<NamePart> listedPartsOf(const Target& target)
{
    std::vector<NamePart> parts;
    const TestFunction& function = *target.test->function;
    const auto name = dashedName(target.name);
    auto from = function.name.size();
    for (const bool isId : {false, true}) {
        for (const Parametrizer& one :
             isId ? function.pytestParametrizers : function.parametrizers) {
            const Choice* choice = choiceFrom(one, *target.test);
            if (!choice)
                continue;
            const auto text = choice->label.empty() ? ""
                              : isId                ? "-" + choice->label + "-"
                                                    : "_" + choice->label;
            const auto at = name.find(text, from);
            if (at == name.npos)
                continue;
            parts.push_back({&one, choice, at + (text.empty() ? 0 : 1), choice->label.size()});
            from = parts.back().begin + parts.back().size;
        }
    }
    return parts;
}

bool hasUnreadValues(const Target& target)
{
    const GeneratedTest& test = *target.test;
    const TestFunction& function = *test.function;
    if (test.guessed || function.suffix != TestFunction::Suffix::None
        || std::ranges::count(function.parametrizers, Parametrizer::Kind::Opaque,
                              &Parametrizer::kind)
               > 0)
        return true;
    const auto open = target.name.find('[');
    if (open == std::string::npos || test.deviceGeneric)
        return false;
    std::size_t explained = 0;
    for (const NamePart& part : listedPartsOf(target))
        explained += part.size + 1;
    if (target.nameForm.parameter && !listsItsDevices(target))
        explained += target.nameForm.parameter.name.size() + 1;
    return explained < target.name.size() - open - 1;
}

bool listsItsDevices(const Target& target)
{
    const auto& device = target.nameForm.parameter.name;
    return !device.empty() && std::ranges::any_of(target.test->choices, [&](const Choice* choice) {
        return contains("-" + lowered(choice->label) + "-", "-" + device + "-");
    });
}

UnseenCase renamed(const Target& target, std::string name)
{
    return {target.nameForm, std::move(name), target.column};
}

UnseenCase withChoice(const Target& target, const NamePart& part, const Choice& choice)
{
    std::string name = target.name;
    // A dtype that is a parameter ends the name as well.
    if (const auto dtype = dtypeIn(*part.choice);
        target.test->deviceGeneric && !dtype.empty() && name.ends_with("_" + dtype))
        name.replace(name.size() - dtype.size(), dtype.size(), dtypeIn(choice));
    if (part.size == 0)
        name.insert(part.begin, "_" + choice.label);
    else if (choice.label.empty() && !name.ends_with(']'))
        name.erase(part.begin - 1, part.size + 1);
    else
        name.replace(part.begin, part.size, choice.label);
    UnseenCase other = renamed(target, std::move(name));
    if (!target.nameForm.parameter)
        return other;
    if (auto parameter = findDeviceParameter(other.name);
        parameter && parameter.name != target.nameForm.parameter.name) {
        other.column = parameter.name;
        other.nameForm.parameter = std::move(parameter);
    }
    return other;
}

UnseenCase onColumn(const Target& target, const std::string& column)
{
    UnseenCase other{target.nameForm, target.name, column};
    const auto backend = backendOf(column);
    const std::string device(isKnownBackend(backend) ? deviceOf(backend) : backend);
    if (DeviceParameter& parameter = other.nameForm.parameter) {
        const auto at = lowered(other.name).find(parameter.name, other.name.find('['));
        if (at != std::string::npos)
            other.name.replace(at, parameter.name.size(), device);
        parameter = {device, backendInValue(afterLast(device, '-'))};
    } else if (!target.nameForm.device.empty()) {
        const auto& token = target.nameForm.token;
        if (const auto at = other.name.rfind(token); !token.empty() && at != std::string::npos)
            other.name.replace(at, token.size(), "_" + device);
        for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
            if (naming->respell)
                naming->respell(other.nameForm, device);
        }
    }
    return other;
}

UnseenCase inClass(const Target& target, const std::string& name)
{
    UnseenCase other = renamed(target, target.name);
    other.nameForm.className =
        name + (target.test->deviceGeneric ? uppered(target.nameForm.device) : "");
    return other;
}

UnseenCase ofFunction(const Target& target, const TestFunction& function)
{
    return renamed(target, function.name + target.name.substr(target.test->function->name.size()));
}

} // namespace crosshatch
