#include "importers/dialects/pytest/reading/index/class_reader.h"

#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytest/reading/outline.h"
#include "importers/dialects/pytest/reading/skip_call_finder.h"
#include "importers/python/lineage.h"

#include <algorithm>
#include <set>
#include <utility>

namespace crosshatch {
namespace {

using python::Expr;

void addScopeSites(SkipSites& sites, const Expr& owner, const python::ScopePtr& scope)
{
    for (const auto readScope : hooks<&Mechanism::readScope>())
        readScope(owner, scope, sites);
}

DecoratorUse useOf(const Expr& decorator)
{
    DecoratorUse use{decorator};
    if (const Expr made = resolve(decorator.at(decorator.node->children[0])).expr; made.is("call"))
        use.written = readCall(made);
    const auto results = resultsOf(use.written);
    use.call =
        results.size() == 1 && results[0].expr.is("call") ? readCall(results[0].expr) : use.written;
    return use;
}

void showToMechanisms(TestReading test)
{
    for (const python::Node* decorator : decoratorsOf(*test.definition.node)) {
        test.function.isDecorated = true;
        askMechanisms<&Mechanism::readDecorator>(useOf(test.definition.at(*decorator)), test);
    }
    for (const auto readTest : hooks<&Mechanism::readTest>())
        readTest(test);
}

/// The tests of a module, or of the body of a class and then of its bases.
std::vector<TestFunction> functionsIn(const std::vector<python::ScopePtr>& scopes,
                                      SkipCallFinder calls, MechanismCaches& caches)
{
    std::vector<TestFunction> functions;
    std::set<std::string_view> found;
    Amendments amendments;
    for (const python::ScopePtr& scope : scopes) {
        if (!scope->block)
            continue;
        for (const auto& [name, all] : scope->module->project->bindingsOf(*scope->block).names) {
            if (!name.starts_with("test") || found.contains(name))
                continue;
            auto [wrappers, definition] = unwrapTest(finalValue(name, scope));
            if (!definition)
                continue;
            found.insert(name);
            const Expr def = undecorated(definition);
            TestFunction& function = functions.emplace_back(
                TestFunction{std::string(name), def.location(), outlineOf(def.module())});
            function.takesDevice =
                std::ranges::count(python::parameterNames(*def.node), "device") > 0;
            function.inherited = scope != scopes.front();
            showToMechanisms(
                {function, definition, std::move(wrappers), calls, caches, amendments});
        }
    }
    for (const auto& [name, amend] : amendments) {
        if (const auto named = std::ranges::find(functions, name, &TestFunction::name);
            named != functions.end())
            amend(*named);
    }
    return functions;
}

std::vector<TestFunction> functionsOfClass(const Expr& definition, MechanismCaches& caches)
{
    auto lineage = lineageOf(definition);
    std::vector<python::ScopePtr> scopes;
    std::ranges::transform(lineage, std::back_inserter(scopes),
                           [](const Expr& ancestor) { return classScope(undecorated(ancestor)); });
    return functionsIn(scopes, SkipCallFinder(std::move(lineage)), caches);
}

/// A test has one fact for the attribute, so what an earlier generator made of it is settled here.
void settleXfailProperty(TestFunction& function)
{
    const Facts facts{{fact::xfailProperty, function.xfailProperty}};
    for (SkipSite& site : function.sites) {
        Condition::Mentions mentions;
        site.gate.condition.addMentions(mentions);
        if (std::ranges::count(mentions[fact::xfailProperty], function.xfailProperty) > 0)
            site.gate.condition = Condition::constant(site.gate.condition.evaluate(facts));
    }
}

std::vector<TestFunction> functionsOfCopy(const TestCopy& copy, MechanismCaches& caches)
{
    // The template may have been given copies itself.
    const python::Descent descent(copy.source.module(), *copy.source.node);
    if (descent.refused())
        return {};
    auto functions = readClass(copy.source.module(), undecorated(*copy.source.node).textOf("name"),
                               copy.source, caches)
                         .functions;
    for (TestFunction& function : functions) {
        for (const auto& [suffix, xfailProperty, sites] : copy.steps) {
            if (!function.xfailProperty.empty())
                settleXfailProperty(function);
            function.earlierSuffix += std::exchange(function.copySuffix, suffix);
            function.xfailProperty = xfailProperty;
            function.sites.insert(function.sites.begin(), sites.begin(), sites.end());
        }
        function.failureTable.reset();
        function.inherited = false;
    }
    return functions;
}

void addModuleSites(TestClass& testClass, const python::Module& module, MechanismCaches& caches)
{
    const auto [known, isNew] =
        caches.of<std::map<const python::Module*, SkipSites>>().try_emplace(&module);
    if (const Expr root = rootOf(module); isNew)
        addScopeSites(known->second, root, root.scope);
    append(testClass.sites, known->second);
    testClass.borrowsGatesOf = askMechanisms<&Mechanism::borrowsGatesOf>(module.file->text);
}

TestClass classWith(std::vector<TestFunction> functions, const python::Module& module,
                    std::string_view name, const Expr& definition, MechanismCaches& caches)
{
    const Expr statement = undecorated(definition);
    TestClass testClass{std::string(statement.node->textOf("name")), outlineOf(definition.module()),
                        statement.location()};
    testClass.functions = std::move(functions);
    const auto addCopy = [&](const TestCopy& copy) {
        const auto before = testClass.functions.size();
        std::ranges::move(functionsOfCopy(copy, caches), std::back_inserter(testClass.functions));
        return std::span(testClass.functions).subspan(before);
    };
    ClassReading reading{testClass, module, name, lineageOf(definition), addCopy};
    for (const Expr& ancestor : reading.lineage)
        addScopeSites(testClass.sites, ancestor, classScope(undecorated(ancestor)));
    for (const auto read : hooks<&Mechanism::readClass>())
        read(reading);
    addModuleSites(testClass, module, caches);
    // Names are traced by halving.
    std::ranges::stable_sort(testClass.functions, {}, &TestFunction::name);
    return testClass;
}

} // namespace

TestClass readClass(const python::Module& module, std::string_view name, const Expr& definition,
                    MechanismCaches& caches)
{
    return classWith(functionsOfClass(definition, caches), module, name, definition, caches);
}

TestClass readCopy(const python::Module& module, std::string_view name, const TestCopy& copy,
                   MechanismCaches& caches)
{
    TestClass testClass =
        classWith(functionsOfCopy(copy, caches), module, name, copy.source, caches);
    testClass.name = name;
    return testClass;
}

TestClass readPlainFunctions(const python::Module& module, MechanismCaches& caches)
{
    TestClass testClass{"", outlineOf(module)};
    testClass.functions = functionsIn({scopeOf(module)}, SkipCallFinder(), caches);
    addModuleSites(testClass, module, caches);
    return testClass;
}

} // namespace crosshatch
