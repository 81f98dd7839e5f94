#include "importers/dialects/pytest/writing/term_writer.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/writing/module_device.h"
#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"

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

bool usesTorchTesting(const TermWriter& writer)
{
    return contains(writer.module()->file->text, "torch.testing._internal");
}

std::string typeOfDevice(TermWriter& writer, const std::string& device)
{
    return writer.imported("torch") + ".device(" + device + ").type";
}

std::optional<Term> deviceVariableTerm(TermWriter& writer, const Target& target)
{
    const ModuleOutline& module = *writer.module();
    const auto variable = deviceOfModule(module, writer.at(), writer.syntax());
    if (variable.empty())
        return std::nullopt;
    if (variable != module.deviceVariable)
        writer.draft().hasRunTimeCondition = writer.draft().asksForDevice = true;
    // A `torch.device` never equals a string, and a string may have an index.
    const auto value = assignedValue(writer.syntax().rootOf(module.file), variable);
    Term term{variable, {writer.python().string(target.device)}};
    if (value.starts_with("torch.device(") && value.ends_with(')'))
        term.expression += ".type";
    else if (!lowered(variable).ends_with("type") && !value.ends_with(".type")
             && !comparesWithString(module.file->text, variable))
        term.expression = typeOfDevice(writer, variable);
    return term;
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
    for (const auto& [name, isSet] : target.flags) {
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
    if (contains(owner, self + ".device_type") || (test.deviceGeneric && !test.function->inherited))
        return Term{self + ".device_type", {device}};
    if (test.deviceGeneric || !contains(owner, self + ".device"))
        return std::nullopt;
    writer.draft().hasRunTimeCondition = true;
    return Term{typeOfDevice(writer, self + ".device"), {device}};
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
