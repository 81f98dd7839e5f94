#include "importers/dialects/pytest/writing/term_writer.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/writing/module_device.h"
#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/patch/python/top_level.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool comparesWithString(std::string_view code, const std::string& variable)
{
    return std::ranges::any_of(split(" == \"| == '| != \"| != '| in (| in [| not in ", "|"),
                               [&](std::string_view rest) {
                                   return contains(code, "(" + variable + std::string(rest))
                                          || contains(code, " " + variable + std::string(rest));
                               });
}

bool usesTorchTesting(TermWriter& writer)
{
    return writer.syntax().mentions(writer.module()->file, "torch.testing._internal");
}

/// That a string or an object stands for the device.
Term isOfDeviceType(TermWriter& writer, const std::string& code, const std::string& device)
{
    const auto quoted = writer.python().string(device);
    if (writer.syntax().mentions(writer.module()->file, "torch"))
        return {writer.imported("torch") + ".device(" + code + ").type", {quoted}};
    // Another library's suite may not have PyTorch at all.
    writer.draft().hasRunTimeCondition = writer.draft().asksForDevice = true;
    return {"str(" + code + ")", {quoted}, Term::Kind::StartsWith};
}

/// What a module uses as its device, and how that is compared with a string.
struct ModuleDevice {
    std::string code;
    std::uint32_t boundAt = 0;
    /// A `torch.device` never equals a string, and a string may have an index.
    enum class Form : std::uint8_t { Type, Device, Either } form = Form::Type;
};

ModuleDevice readModuleDevice(const ModuleOutline& module, SyntaxTrees& syntax)
{
    const python::Node& root = syntax.rootOf(module.file);
    ModuleDevice device{deviceOfModule(module, root.end(), syntax), module.deviceVariableAt};
    const std::string& code = device.code;
    const auto binding = std::ranges::find_if(root.children, [&](const python::Node& statement) {
        return bindsName(statement, code.substr(0, code.find_first_of(".(")));
    });
    if (code != module.deviceVariable && binding != root.children.end())
        device.boundAt = binding->end();
    const auto value = assignedValue(root, code);
    if (value.starts_with("torch.device(") && value.ends_with(')'))
        device.form = ModuleDevice::Form::Device;
    else if (!lowered(code).ends_with("type") && !value.ends_with(".type")
             && !comparesWithString(module.file->text, code))
        device.form = ModuleDevice::Form::Either;
    return device;
}

std::optional<Term> deviceVariableTerm(TermWriter& writer, const Target& target)
{
    const ModuleOutline& module = *writer.module();
    const ModuleDevice& device = writer.syntax().remembered(
        module.file, "device", [&] { return readModuleDevice(module, writer.syntax()); });
    if (device.code.empty() || device.boundAt > writer.at())
        return std::nullopt;
    if (device.code != module.deviceVariable)
        writer.draft().hasRunTimeCondition = writer.draft().asksForDevice = true;
    if (device.form == ModuleDevice::Form::Either)
        return isOfDeviceType(writer, device.code, target.device);
    return Term{device.code + (device.form == ModuleDevice::Form::Device ? ".type" : ""),
                {writer.python().string(target.device)}};
}

std::optional<Term> machineTerm(TermWriter& writer, const Target& target)
{
    const auto& device = target.device;
    const bool isPrivate = std::ranges::count(privateUseDevices, device) > 0;
    if (!isPrivate && device != "cuda" && device != "xpu" && device != "mps" && device != "hpu")
        return std::nullopt;
    writer.draft().hasRunTimeCondition = true;
    if (usesTorchTesting(writer))
        return Term::holding(writer.imported(testUtilitiesModule,
                                             "TEST_" + uppered(isPrivate ? privateUse : device)));
    if (!writer.module()->names.contains("torch") || isPrivate || device == "hpu")
        return std::nullopt;
    return Term::holding(writer.imported("torch") + (device == "mps" ? ".backends." : ".") + device
                         + ".is_available()");
}

std::optional<Terms> flagTerms(TermWriter& writer, const Target& target)
{
    if (!usesTorchTesting(writer))
        return std::nullopt;
    Terms terms;
    for (const auto& [name, isSet, backend] : target.flags) {
        terms.push_back(Term::holding((isSet ? "" : "not ")
                                      + writer.imported(testUtilitiesModule, std::string(name))));
        writer.draft().hasRunTimeCondition = true;
    }
    return terms;
}

/// A class that reads one of these attributes has it.
std::optional<Term> deviceAttributeTerm(TermWriter& writer, const Target& target,
                                        const std::string& self, std::string_view owner)
{
    const GeneratedTest& test = *target.test;
    const auto device = writer.python().string(target.device);
    const SourceFilePtr& file = writer.module()->file;
    const auto reads = [&](const std::string& attribute) {
        const auto code = self + "." + attribute;
        return writer.syntax().remembered(file, code + " in " + std::string(owner.substr(0, 80)),
                                          [&] { return contains(owner, code); });
    };
    if ((test.deviceGeneric && !test.function->inherited) || reads("device_type"))
        return Term{self + ".device_type", {device}};
    if (test.deviceGeneric || !reads("device"))
        return std::nullopt;
    writer.draft().hasRunTimeCondition = true;
    return isOfDeviceType(writer, self + ".device", target.device);
}

std::optional<std::string> torchConstant(TermWriter& writer, const Parameter& parameter)
{
    if (!parameter.literal.starts_with("torch."))
        return std::nullopt;
    return writer.imported("torch") + "." + parameter.value;
}

void addDtypeTerms(TermWriter& writer, const GeneratedTest& test, ArgumentTerms& terms)
{
    if (test.dtypes.size() == 1) {
        terms.add(writer.argument(terms.dict, "dtype"),
                  writer.imported("torch") + "." + test.dtypes.front());
    } else if (!test.dtypes.empty()) {
        terms.add("tuple(" + writer.argument(terms.dict, "dtypes") + ")",
                  dtypeTuple(test.dtypes, writer.module(), writer.draft()));
        terms.isUnread = true;
    }
}

void addOperatorTerms(TermWriter& writer, const GeneratedTest& test, ArgumentTerms& terms)
{
    const auto op = test.factOr(fact::op);
    if (op.empty())
        return;
    // `@modules` and `@optims` have names of their own for what `@ops` calls `op`.
    const python::Node& function = writer.syntax().nodeAt(test.function->location);
    const bool ofOptimizer = takesParameter(function, "optim_info");
    const bool ofModule = takesParameter(function, "module_info");
    terms.add(ofOptimizer ? writer.argument(terms.dict, "optim_info") + ".name"
                          : writer.argument(terms.dict, ofModule ? "module_info" : "op")
                                + ".formatted_name",
              writer.python().string(op));
    if (const auto training = test.factOr("training"); ofModule && !training.empty())
        terms.add(writer.argument(terms.dict, "training"), std::string(training));
    terms.isUnread = terms.isUnread || ofOptimizer || ofModule;
}

} // namespace

extern const TermWording pytorchTerms{
    .deviceVariable = deviceVariableTerm,
    .machine = machineTerm,
    .flags = flagTerms,
    .deviceAttribute = deviceAttributeTerm,
    .constant = torchConstant,
    .addDtypes = addDtypeTerms,
    .addOperator = addOperatorTerms,
};

} // namespace crosshatch
