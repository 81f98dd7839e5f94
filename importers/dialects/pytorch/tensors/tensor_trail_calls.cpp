#include "importers/dialects/pytorch/tensors/tensor_trail.h"
#include "models/domain/text.h"

#include <algorithm>
#include <utility>

// The part of TensorTrail that reads calls.
namespace crosshatch {

using python::Expr;

TensorTrail::Id TensorTrail::resultOf(const Expr& code)
{
    const python::Call call = readCall(code);
    if (const auto kind = creationKindOf(call))
        return create(code, call, *kind);

    const Expr callee = code.child("function");
    const auto name = afterLast(callee.node->text, '.');
    if (const auto placement =
            callee.is("attribute") ? placementByMethod(name, call.arguments) : Placement::Unsaid;
        placement != Placement::Unsaid) {
        const Id object = valueOf(callee.child("object"));
        m_groups.markMoved(object);
        // A module moves in place.
        if (const PlacelessTensor* creation = m_groups.creationOf(object);
            creation && creation->kind == PlacelessTensor::Kind::Module) {
            m_groups.pin(object);
            return m_groups.join(object, m_groups.add(placement));
        }
        return m_groups.add(placement);
    }

    const bool isMethod = callee.is("attribute") && callee.node->textOf("object") == "self";
    const Expr helper = isMethod ? method(name) : call.callee.definition();
    constexpr std::size_t mostSteps = 3;
    if (helper.is("function_definition") && helper.module().file->inRepository
        && !m_locals.contains(callee.node->text) && m_steps.size() < mostSteps)
        return callHelper(code, call, helper, isMethod);

    // What an autograd function creates in its passes meets its arguments.
    const Expr applied = name == "apply" && callee.is("attribute") && !m_isInModuleClass
                                 && !m_locals.contains(callee.node->textOf("object"))
                             ? resolve(callee.child("object")).definition()
                             : Expr{};
    const Id object = applied.is("class_definition") ? define(applied) : valueOf(callee);
    // What a module registers moves with it.
    const bool wasPlaced = m_isPlaced;
    m_isPlaced =
        m_isPlaced || (m_isInModuleClass && (name == "register_buffer" || name == "Parameter"));
    const Id arguments = joinArguments(code, name);
    m_isPlaced = wasPlaced;
    if (acceptsMixedDevices(name))
        return object;
    // The copy is on the same device, but can be moved alone.
    if (name == "deepcopy" && arguments)
        return m_groups.join(arguments, m_groups.add(Placement::Unsaid));
    if (const auto placement = placementByKeyword(call.arguments); placement != Placement::Unsaid)
        return m_groups.join(object, m_groups.add(placement));
    const bool isGivenDevice =
        std::ranges::any_of(call.arguments.positional, [](const Expr& argument) {
            return argument && !argument.is("call") && !argument.is("lambda")
                   && containsCaseBlind(afterLast(argument.node->text, '.'), "device");
        });
    const Id result =
        m_groups.join(object, isGivenDevice ? m_groups.add(Placement::Device) : arguments);
    if (name == "append" && callee.child("object").is("identifier"))
        bind(callee.child("object"), result);
    return result;
}

TensorTrail::Id TensorTrail::create(const Expr& code, const python::Call& call,
                                    PlacelessTensor::Kind kind)
{
    const bool isModule = kind == PlacelessTensor::Kind::Module;
    // The layers of a container move with it.
    const bool wasPlaced = std::exchange(m_isPlaced, m_isPlaced || isModule);
    const Id arguments = joinArguments(code, "");
    m_isPlaced = wasPlaced;

    auto placement = placementByKeyword(call.arguments);
    if (placement == Placement::Unsaid && call.arguments.incomplete
        && contains(code.node->textOf("arguments"), "**"))
        placement = Placement::Device;
    if (placement == Placement::Cpu && kind == PlacelessTensor::Kind::Factory
        && contains(code.node->text, "device=") && !contains(code.node->text, "**")
        && call.arguments.get("device") && !call.arguments.get("pin_memory")
        && m_home == PlacelessTensor::Home::Test && m_steps.empty())
        return m_groups.add({.call = code.location(), .callee = call.callee.name, .saysCpu = true});
    if (placement != Placement::Unsaid)
        return m_groups.add(placement);
    if (m_isPlaced || (isModule && m_isInModuleClass))
        return {};
    // `torch.as_tensor(x)` is where `x` is.
    if (arguments && !isModule && afterLast(call.callee.name, '.').starts_with("as"))
        return arguments;
    const Id made =
        m_groups.add({kind, code.location(),
                      call.callee.name.empty() ? std::string(call.calleeName()) : call.callee.name,
                      m_home, m_steps});
    // Moving a module leaves behind what its methods create.
    if (const Expr definition = call.callee.definition(); definition && !m_isInModuleClass) {
        const auto local = m_locals.find(code.node->textOf("function"));
        m_groups.join(made, local == m_locals.end() ? define(definition) : local->second);
    }
    return made;
}

TensorTrail::Id TensorTrail::callHelper(const Expr& code, const python::Call& call,
                                        const Expr& function, bool isMethod)
{
    Variables parameters;
    const auto names = python::parameterNames(*function.node);
    const std::size_t first =
        isMethod && !names.empty() && (names.front() == "self" || names.front() == "cls") ? 1 : 0;
    Id unbound;
    for (std::size_t at = 0; at < call.arguments.positional.size(); ++at) {
        const Id value = valueOf(call.arguments.positional[at]);
        if (first + at < names.size())
            parameters[std::string(names[first + at])] = value;
        else
            unbound = m_groups.join(unbound, value);
    }
    for (const auto& [name, argument] : call.arguments.keywords)
        parameters[std::string(name)] = valueOf(argument);

    // A helper whose `device` is left at its default creates on the CPU, though it says `device=`.
    const auto device = std::ranges::find(names, "device");
    const bool lacksDevice =
        device != names.end() && !parameters.contains("device") && !call.arguments.incomplete;
    const Variables outer = std::exchange(m_locals, std::move(parameters));
    const Id returned = std::exchange(m_returned, {});
    m_steps.push_back({code.location(), function.location()});
    if (!lacksDevice)
        valueOf({function.node->child("body"), enterUnbound(function)});
    m_steps.pop_back();
    m_locals = outer;
    const Id result = m_groups.join(std::exchange(m_returned, returned), unbound);
    if (lacksDevice && !m_isPlaced)
        return m_groups.add({PlacelessTensor::Kind::Factory, code.location(),
                             std::string(function.node->textOf("name")), m_home, m_steps});
    return result;
}

TensorTrail::Id TensorTrail::joinArguments(const Expr& call, std::string_view function)
{
    const Expr list = call.child("arguments");
    if (!list.is("argument_list"))
        return valueOf(list);
    Id joined;
    for (std::size_t at = 0; at < list.node->children.size(); ++at) {
        const python::Node& argument = list.node->children[at];
        const Id value = valueOf(list.at(argument));
        if (isCpuArgument(function, at,
                          argument.type == "keyword_argument" ? argument.textOf("name") : ""))
            m_groups.pin(value);
        else if (!acceptsMixedDevices(function))
            joined = m_groups.join(joined, value);
    }
    return joined;
}

} // namespace crosshatch
