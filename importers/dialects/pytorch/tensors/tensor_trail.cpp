#include "importers/dialects/pytorch/tensors/tensor_trail.h"

#include "importers/python/lineage.h"
#include "models/domain/text.h"

#include <span>
#include <utility>

namespace crosshatch {
namespace {

using python::Expr;
using python::Node;

bool isOwnAttribute(const Expr& code)
{
    return code.is("attribute")
           && (code.node->textOf("object") == "self" || code.node->textOf("object") == "cls");
}

bool isPattern(const Node& node)
{
    return node.type.ends_with("_pattern") || node.type == "pattern_list"
           || python::isCollection(node);
}

} // namespace

Expr TensorTrail::method(std::string_view name) const
{
    for (const Expr& owner : m_classes) {
        if (Expr found = methodOf(owner, name); found.is("function_definition"))
            return found;
    }
    return {};
}

void TensorTrail::run(const Expr& function, PlacelessTensor::Home home)
{
    m_home = home;
    m_locals.clear();
    valueOf({function.node->child("body"), enterUnbound(function)});
}

void TensorTrail::runFixture(const Expr& function)
{
    m_returned.reset();
    run(function, PlacelessTensor::Home::TopLevel);
    m_shared[std::string(function.node->textOf("name"))] = std::exchange(m_returned, {});
}

TensorTrail::Id TensorTrail::valueOf(const Expr& code)
{
    if (!code)
        return {};
    const Node& node = python::expanded(*code.node);
    if (code.is("identifier") || isOwnAttribute(code))
        return read(code);
    if (code.is("call"))
        return resultOf(code);
    if (code.is("attribute")) {
        const Id object = valueOf(code.child("object"));
        if (needsCpu(node.textOf("attribute")))
            m_groups.pin(object);
        return yieldsNoTensor(node.textOf("attribute")) ? Id() : object;
    }
    // An index may stay on the CPU.
    if (code.is("subscript") || code.is("keyword_argument"))
        return valueOf(code.child("value"));
    if (code.is("lambda"))
        return valueOf({node.child("body"), enterUnbound(code)});
    if (code.is("function_definition") || code.is("class_definition"))
        return m_locals[std::string(node.textOf("name"))] = define(code);
    if (code.is("assignment") || code.is("named_expression")) {
        const bool isStatement = code.is("assignment");
        assign(code.child(isStatement ? "left" : "name"),
               code.child(isStatement ? "right" : "value"));
        return valueOf(code.child(isStatement ? "left" : "name"));
    }
    if (code.is("for_statement") || code.is("for_in_clause")) {
        bind(code.child("left"), valueOf(code.child("right")));
        return valueOf(code.child("body"));
    }
    if (code.is("return_statement") || code.is("yield"))
        return m_returned = m_groups.join(m_returned, joinedValueOf(code));
    const bool wasPlaced = m_isPlaced;
    m_isPlaced = m_isPlaced
                 || (code.is("with_statement") && contains(firstLine(node.text), "torch.device("));
    const Id joined = joinedValueOf(code);
    m_isPlaced = wasPlaced;
    return joined;
}

TensorTrail::Id TensorTrail::joinedValueOf(const Expr& code)
{
    const auto& parts = code.node->children;
    const bool isGenerated =
        code.node->type.ends_with("comprehension") || code.is("generator_expression");
    Id joined;
    for (std::size_t at = 0; at < parts.size(); ++at) {
        // The clauses of a comprehension bind the names of its body.
        const Id part = valueOf(code.at(parts[isGenerated ? (at + 1) % parts.size() : at]));
        if (!code.is("block"))
            joined = m_groups.join(joined, part);
    }
    return joined;
}

TensorTrail::Id TensorTrail::read(const Expr& variable)
{
    const bool isAttribute = variable.is("attribute");
    const std::string name = isAttribute ? "." + std::string(variable.node->textOf("attribute"))
                                         : std::string(variable.node->text);
    if (const auto local = m_locals.find(name); local != m_locals.end())
        return m_steps.empty() && m_home == PlacelessTensor::Home::Test
                   ? m_groups.mention(local->second, variable.location())
                   : local->second;
    if (m_shared.try_emplace(name).second) {
        Expr value = isAttribute ? Expr{} : resolve(variable).expr;
        for (const Expr& owner : isAttribute ? m_classes : std::vector<Expr>())
            value = value ? value : finalValue(name.substr(1), classScope(undecorated(owner))).expr;
        if (value.is("call") && !value.scope->isFunction) {
            const auto home = std::exchange(m_home, PlacelessTensor::Home::TopLevel);
            const auto steps = std::exchange(m_steps, {});
            const Id made = valueOf(value);
            m_shared[name] = made;
            m_home = home;
            m_steps = steps;
        }
    }
    const Id value = m_shared[name];
    if (namesCpu(name))
        m_groups.pin(value);
    if (PlacelessTensor* creation = m_groups.creationOf(value);
        creation && creation->home != m_home && m_home == PlacelessTensor::Home::Test
        && m_steps.empty())
        creation->uses.push_back(variable.location());
    return value;
}

void TensorTrail::assign(const Expr& target, const Expr& source)
{
    if (!target || !source)
        return;
    const auto& names = target.node->children;
    if (isPattern(*target.node) && python::isCollection(*source.node)
        && names.size() == source.node->children.size()) {
        for (std::size_t at = 0; at < names.size(); ++at)
            assign(target.at(names[at]), source.at(source.node->children[at]));
        return;
    }
    bind(target, valueOf(source));
}

void TensorTrail::bind(const Expr& target, Id value)
{
    if (!target)
        return;
    if (namesCpu(target.node->text) && !isPattern(*target.node))
        m_groups.pin(value);
    if (target.is("identifier")) {
        m_locals[std::string(target.node->text)] = value;
    } else if (isOwnAttribute(target)) {
        m_shared["." + std::string(target.node->textOf("attribute"))] = value;
    } else if (isPattern(*target.node)) {
        for (const Node& part : target.node->children)
            bind(target.at(part), value);
    } else {
        m_groups.join(valueOf(target), value);
    }
}

TensorTrail::Id TensorTrail::define(const Expr& definition)
{
    // A hook or a local module gets tensors from whatever it is given to, so all in it meet those.
    const Variables outer = m_locals;
    const Id returned = std::exchange(m_returned, {});
    const Node* body = definition.node->child("body");
    const auto scope =
        definition.is("class_definition") ? classScope(definition) : enterUnbound(definition);
    const bool wasInClass =
        std::exchange(m_isInModuleClass, m_isInModuleClass || definition.is("class_definition"));
    // Inside another class, `self` is another object.
    const Variables shared = definition.is("class_definition") ? m_shared : Variables();
    Id joined;
    for (const Node& statement : body ? std::span(body->children) : std::span<const Node>())
        joined = m_groups.join(joined, valueOf({&statement, scope}));
    joined = m_groups.join(joined, std::exchange(m_returned, returned));
    m_locals = outer;
    m_isInModuleClass = wasInClass;
    if (definition.is("class_definition"))
        m_shared = shared;
    return joined;
}

} // namespace crosshatch
