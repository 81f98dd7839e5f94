#include "importers/skips/class_reader.h"

#include "importers/skips/decorators.h"
#include "importers/skips/known_names.h"
#include "importers/skips/op_sets.h"
#include "importers/skips/outline.h"
#include "importers/skips/parametrizers.h"
#include "importers/skips/skip_calls.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;
using python::Node;

Expr inner(const Expr& definition)
{
    return definition.at(undecorated(*definition.node));
}

void append(SkipSites& sites, SkipSites more)
{
    std::ranges::move(more, std::back_inserter(sites));
}

/// The class and then its bases, in the order in which Python looks for a method.
void addLineage(std::vector<Expr>& lineage, const Expr& definition)
{
    const python::Descent descent(definition.module());
    if (descent.refused())
        return;
    // A base that several classes share comes after all of them.
    std::erase_if(lineage, [&](const Expr& known) { return known.node == definition.node; });
    lineage.push_back(definition);
    if (const Expr bases = inner(definition).child("superclasses")) {
        for (const Node& base : bases.node->children) {
            if (const auto value = resolve(bases.at(base));
                value.definition().is("class_definition"))
                addLineage(lineage, value.expr);
        }
    }
}

void addMarks(SkipSites& sites, const python::ScopePtr& scope)
{
    const Expr marks = finalValue("pytestmark", scope).expr;
    if (!marks)
        return;
    addSites(sites, "pytest-mark", marks.location(), gatesOf(marks));
    append(sites, sitesOfList(marks, "pytest-mark"));
}

void addClassDecorators(SkipSites& sites, const Expr& definition)
{
    for (const Node* decorator : decoratorsOf(*definition.node)) {
        auto gates = gatesOf(definition.at(decorator->children[0]));
        for (Gate& gate : gates)
            gate.stage = gate.stage == Stage::FunctionMark ? Stage::ClassMark : gate.stage;
        addSites(sites, "class-decorator", definition.at(*decorator).location(), std::move(gates));
    }
}

void addSetUpCalls(SkipSites& sites, const std::vector<Expr>& lineage, const std::string& method,
                   Stage stage)
{
    for (const Expr& definition : lineage) {
        const Expr function = finalValue(method, classScope(inner(definition))).definition();
        if (!function.is("function_definition"))
            continue;
        append(sites, skipCallsIn(function, enterUnbound(function), stage));
        if (!contains(function.node->text, "." + method + "("))
            return;
    }
}

} // namespace

TestClass ClassReader::readClass(const python::Module& module, const Expr& definition)
{
    TestClass testClass{std::string(inner(definition).node->textOf("name")),
                        outline(definition.module()), inner(definition).location()};
    std::vector<Expr> lineage;
    addLineage(lineage, definition);
    for (const Expr& ancestor : lineage) {
        const auto scope = classScope(inner(ancestor));
        addClassDecorators(testClass.sites, ancestor);
        addMarks(testClass.sites, scope);
        addFunctions(testClass, scope, ancestor.node != definition.node);
    }
    addMarks(testClass.sites, scopeOf(module));
    addSetUpCalls(testClass.sites, lineage, "setUpClass", Stage::SetUpClass);
    addSetUpCalls(testClass.sites, lineage, "setUp", Stage::SetUp);
    return testClass;
}

TestClass ClassReader::readPlainFunctions(const python::Module& module)
{
    TestClass testClass{"", outline(module)};
    addMarks(testClass.sites, scopeOf(module));
    addFunctions(testClass, scopeOf(module), false);
    return testClass;
}

void ClassReader::addFunctions(TestClass& testClass, const python::ScopePtr& scope, bool inherited)
{
    if (!scope->block)
        return;
    for (const auto& [name, bindings] : scope->module->project->bindingsOf(*scope->block).names) {
        if (!name.starts_with("test")
            || std::ranges::count(testClass.functions, name, &TestFunction::name) > 0)
            continue;
        if (const auto value = finalValue(name, scope);
            value.definition().is("function_definition"))
            testClass.functions.emplace_back(readFunction(name, value.expr)).inherited = inherited;
    }
}

TestFunction ClassReader::readFunction(std::string_view name, const Expr& definition)
{
    const Expr def = inner(definition);
    TestFunction function{std::string(name), def.location(), outline(def.module())};
    function.takesDevice = std::ranges::count(python::parameterNames(*def.node), "device") > 0;
    for (const Node* decorator : decoratorsOf(*definition.node))
        addDecorator(function, definition.at(*decorator));
    append(function.sites, skipCallsIn(def, enterUnbound(def), Stage::Body));
    return function;
}

void ClassReader::addDecorator(TestFunction& function, const Expr& decorator)
{
    function.isDecorated = true;
    const Expr applied = decorator.at(decorator.node->children[0]);
    const Expr made = resolve(applied).expr;
    const auto call = made.is("call") ? readCall(made) : python::Call{};
    const auto name = torchName(call.callee.name);
    if (isSkipOps(call)) {
        addOpSet(function, made);
    } else if (name == "parametrize") {
        function.parametrizers.push_back(readParametrize(call.arguments));
    } else if (name == "ops") {
        function.parametrizers.push_back({Parametrizer::Kind::Operators});
        function.operators = m_databases.read(call.arguments.get(0, "op_list"));
    } else if (name == "modules" || name == "optims") {
        function.parametrizers.push_back({Parametrizer::Kind::Opaque});
    } else {
        for (Gate& gate : gatesOf(applied)) {
            function.sites.push_back({gate.stage == Stage::PytestMark ? "pytest-mark" : "decorator",
                                      decorator.location(), std::move(gate)});
        }
    }
}

void ClassReader::addOpSet(TestFunction& function, const Expr& call)
{
    OpSetReading reading = readOpSet(readCall(call));
    for (auto& [name, entries] : reading.entries) {
        auto& known = function.opEntries.try_emplace(name, OperatorSites{entries.op}).first->second;
        append(known.sites, std::move(entries.sites));
    }
    for (const Expr& literal : reading.literals) {
        OpSet set{outline(literal.module()), literal.location()};
        if (!literal.node->children.empty())
            set.lastEntry = literal.at(literal.node->children.back()).location();
        function.opSets.push_back(std::move(set));
    }
}

std::shared_ptr<const ModuleOutline> ClassReader::outline(const python::Module& module)
{
    auto& known = m_outlines[&module];
    if (!known)
        known = std::make_shared<ModuleOutline>(outlineOf(module));
    return known;
}

} // namespace crosshatch
