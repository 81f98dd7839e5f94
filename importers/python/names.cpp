#include "importers/python/names.h"

#include "importers/python/calls.h"
#include "importers/python/computed.h"
#include "importers/python/members.h"
#include "models/domain/text.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace crosshatch::python {
namespace {

using Kind = Binding::Kind;

constexpr auto atTheEnd = std::numeric_limits<std::uint32_t>::max();

std::optional<Value> lookUpIn(const ScopePtr& scope, std::string_view name, std::uint32_t position);

Value named(std::string dottedName, const ScopePtr& importer)
{
    return {{nullptr, importer}, std::move(dottedName)};
}

std::string absoluteName(std::string_view written, const Module& importer)
{
    const auto dots = std::min(written.find_first_not_of('.'), written.size());
    if (dots == 0)
        return std::string(written);
    std::string_view folder = importer.file->path;
    for (std::size_t up = 0; up < dots; ++up)
        folder = beforeLast(folder, '/');
    const auto rest = std::string(written.substr(dots));
    return replaced(folder, '/', '.') + (folder.empty() || rest.empty() ? "" : ".") + rest;
}

Value memberOf(const std::string& moduleName, std::string_view member, const ScopePtr& importer)
{
    auto dottedName = moduleName + (moduleName.empty() ? "" : ".") + std::string(member);
    Project& project = *importer->module->project;
    const Descent descent(*importer->module);
    if (!descent.refused() && !project.takesAsKnown(dottedName)) {
        const Module* module = project.import(moduleName, *importer->module);
        // A package that imports its own submodule.
        if (module && module != importer->module) {
            if (auto value = lookUpIn(scopeOf(*module), member, atTheEnd))
                return std::move(*value);
        }
    }
    return named(std::move(dottedName), importer);
}

Value valueOf(const Binding& binding, const ScopePtr& scope)
{
    if (binding.kind == Kind::Value)
        return resolve({binding.node, scope});
    if (binding.kind != Kind::Import)
        return {};
    auto module = absoluteName(binding.module, *scope->module);
    return binding.member.empty() ? named(std::move(module), scope)
                                  : memberOf(module, binding.member, scope);
}

std::optional<Value> fromStarImports(const Bindings& bindings, std::string_view name,
                                     const ScopePtr& scope)
{
    if (bindings.starImports.empty())
        return std::nullopt;
    const Descent descent(*scope->module);
    auto& asked = scope->module->project->starsAsked;
    const bool isOutermost = asked.empty();
    if (!asked.emplace(scope->module, name).second)
        return std::nullopt;
    for (const std::string& written : bindings.starImports) {
        const auto module = absoluteName(written, *scope->module);
        Value value = memberOf(module, name, scope);
        if (value.name != module + "." + std::string(name)
            || scope->module->project->takesAsKnown(value.name)) {
            std::erase_if(asked,
                          [&](const auto& one) { return isOutermost || one.second == name; });
            return value;
        }
    }
    if (isOutermost)
        asked.clear();
    return std::nullopt;
}

std::optional<Value> lookUpIn(const ScopePtr& scope, std::string_view name, std::uint32_t position)
{
    if (!scope->block)
        return std::nullopt;
    const Module& module = *scope->module;
    const Bindings& bindings = module.project->bindingsOf(*scope->block);
    const auto found = bindings.names.find(name);
    if (found == bindings.names.end())
        return fromStarImports(bindings, name, scope);
    if (!scope->parent) {
        auto dottedName = module.dottedName() + "." + std::string(name);
        if (module.project->takesAsKnown(dottedName))
            return named(std::move(dottedName), scope);
    }

    const Binding* last = nullptr;
    const auto hasRun = [&](const Binding& one) {
        return !one.conditional || position < one.sureUntil;
    };
    std::vector<std::pair<const Binding*, ScopePtr>> additions;
    for (const Binding& binding : found->second) {
        if (binding.from > position)
            continue;
        if (binding.kind == Kind::AddAll || binding.kind == Kind::AddOne) {
            additions.emplace_back(&binding, scope);
        } else if (!last || last->kind != Kind::Import || !binding.conditional) {
            // What follows an import under `except` is a stand-in for it.
            if (hasRun(binding))
                additions.clear();
            else if (last && last->kind == Kind::Value)
                additions.emplace_back(last, scope);
            last = &binding;
        }
    }
    if (!last)
        return std::nullopt;
    bool isSure = hasRun(*last) || last->kind == Kind::Import;
    if (const auto given = scope->parameters.find(name);
        last->fillsNone && found->second.size() == 1 && given != scope->parameters.end()) {
        const Value argument = resolve(given->second);
        if (argument.settled && argument.expr.is("string"))
            return argument;
        isSure = argument.settled && argument.expr.is("none");
    }
    Value value = valueOf(*last, scope);
    value.settled = value.settled && isSure;
    value.additions.insert(value.additions.end(), additions.begin(), additions.end());
    if (!scope->parent)
        value.variables.push_back(name);
    return value;
}

Value lookUp(std::string_view name, const ScopePtr& innermost, std::uint32_t position)
{
    bool leftFunction = false;
    for (ScopePtr scope = innermost; scope; scope = scope->parent) {
        // A class's names are not seen from inside its methods.
        if (leftFunction && !scope->isFunction && scope->parent && scope->block)
            continue;
        if (auto value = lookUpIn(scope, name, leftFunction ? atTheEnd : position))
            return std::move(*value);
        if (const auto pack = scope->packs.find(name);
            pack != scope->packs.end() && !pack->second.incomplete && scope->block
            && pack->second.keywords.empty() && !pack->second.positional.empty()) {
            if (const Expr all = computedTuple({scope->block, scope}, pack->second.positional))
                return {all};
        }
        if (const auto given = scope->parameters.find(name); given != scope->parameters.end())
            return given->second ? resolve(given->second) : Value{{}, "", given->first};
        leftFunction = leftFunction || scope->isFunction;
    }
    return named(std::string(name), innermost);
}

/// `otherwise` is the expression that asks for it.
Value attributeOf(const Value& object, std::string_view attribute, const Expr& otherwise)
{
    if (!object.name.empty())
        return memberOf(object.name, attribute, object.expr.scope);
    if (const Expr owner = object.definition(); owner.is("class_definition")) {
        if (auto value = lookUpIn(classScope(owner), attribute, atTheEnd)) {
            // A method, or any code after the class, may set it again.
            value->settled =
                value->settled && !owner.module().mentions("." + std::string(attribute) + " = ");
            return std::move(*value);
        }
    }
    if (object.expr.is("call") && object.settled) {
        if (const Expr stored = attributeOfInstance(object.expr, attribute))
            return resolve(stored);
    }
    return {otherwise};
}

bool isGetattr(const Expr& expr)
{
    return expr.is("call") && expr.node->text.starts_with("getattr(");
}

Value resolveGetattr(const Expr& expr)
{
    const auto given = readCall(expr).arguments.positional;
    const auto attribute = given.size() == 2 ? plainKey(given[1]) : std::nullopt;
    if (!attribute)
        return {expr};
    // A value keeps a view of the name.
    const Module& lasting = expr.module().project->snippet(*attribute);
    return attributeOf(resolve(given[0]), lasting.file->text, expr);
}

} // namespace

const Module& Expr::module() const
{
    return *scope->module;
}

Location Expr::location() const
{
    return scope->computedAt ? *scope->computedAt : module().locate(*node);
}

Expr Arguments::get(std::size_t position, std::string_view name) const
{
    if (position < positional.size())
        return positional[position];
    const auto found = keywords.find(name);
    return found == keywords.end() ? Expr{} : found->second;
}

ScopePtr scopeOf(const Module& module)
{
    return std::make_shared<Scope>(Scope{&module, nullptr, &module.syntax.root});
}

ScopePtr classScope(const Expr& classDefinition)
{
    return std::make_shared<Scope>(Scope{&classDefinition.module(), classDefinition.scope,
                                         classDefinition.node->child("body")});
}

Expr Value::definition() const
{
    if (!expr)
        return {};
    const Node& inner = undecorated(*expr.node);
    return isFunction(inner) || inner.type == "class_definition" ? expr.at(inner) : Expr{};
}

Value resolve(const Expr& expr)
{
    if (!expr.is("identifier") && !expr.is("attribute") && !expr.is("subscript")
        && !isGetattr(expr))
        return {expr};
    const Descent descent(expr.module());
    if (descent.refused())
        return {};
    if (expr.is("identifier"))
        return lookUp(expr.node->text, expr.scope, expr.node->begin);
    if (expr.is("attribute"))
        return attributeOf(resolve(expr.child("object")), expr.node->textOf("attribute"), expr);
    if (expr.is("call"))
        return resolveGetattr(expr);
    const Expr item = pickedItem(expr);
    return item ? resolve(item) : Value{expr};
}

Value finalValue(std::string_view name, const ScopePtr& scope)
{
    return lookUpIn(scope, name, atTheEnd).value_or(Value{});
}

} // namespace crosshatch::python
