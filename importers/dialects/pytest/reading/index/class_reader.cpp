#include "importers/dialects/pytest/reading/index/class_reader.h"

#include "importers/dialects/pytest/reading/call_gates.h"
#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/generators/wrapped_tests.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytest/reading/outline.h"
#include "importers/python/lineage.h"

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
        const DecoratorUse use = useOf(test.definition.at(*decorator));
        for (const auto readDecorator : hooks<&Mechanism::readDecorator>()) {
            if (readDecorator(use, test))
                break;
        }
    }
    for (const auto readTest : hooks<&Mechanism::readTest>())
        readTest(test);
}

/// Reads the tests of one class, and shows each to the mechanisms.
class FunctionReader {
public:
    /// `lineage` is the class and its bases; empty for plain functions.
    FunctionReader(std::vector<python::Expr> lineage, MechanismCaches& caches, Outlines& outlines);

    /// Adds the tests of a class body or a module, but for those whose names are taken.
    void addTestsOf(const python::ScopePtr& scope, bool inherited);
    std::vector<TestFunction> take();

private:
    SkipCallFinder m_calls;
    MechanismCaches& m_caches;
    Outlines& m_outlines;
    Amendments m_amendments;
    std::vector<TestFunction> m_functions;
};

FunctionReader::FunctionReader(std::vector<Expr> lineage, MechanismCaches& caches,
                               Outlines& outlines)
    : m_calls(std::move(lineage)), m_caches(caches), m_outlines(outlines)
{
}

void FunctionReader::addTestsOf(const python::ScopePtr& scope, bool inherited)
{
    if (!scope->block)
        return;
    for (const auto& [name, bindings] : scope->module->project->bindingsOf(*scope->block).names) {
        if (!name.starts_with("test")
            || std::ranges::count(m_functions, name, &TestFunction::name) > 0)
            continue;
        auto [wrappers, definition] = unwrapTest(finalValue(name, scope));
        if (!definition)
            continue;
        const Expr def = undecorated(definition);
        TestFunction& function = m_functions.emplace_back(
            TestFunction{std::string(name), def.location(), m_outlines.of(def.module())});
        function.takesDevice = std::ranges::count(python::parameterNames(*def.node), "device") > 0;
        function.inherited = inherited;
        showToMechanisms({function, definition, std::move(wrappers), m_calls, m_caches, m_outlines,
                          m_amendments});
    }
}

std::vector<TestFunction> FunctionReader::take()
{
    for (const auto& [name, amend] : m_amendments) {
        if (const auto named = std::ranges::find(m_functions, name, &TestFunction::name);
            named != m_functions.end())
            amend(*named);
    }
    return std::move(m_functions);
}

} // namespace

TestClass ClassReader::readClass(const python::Module& module, std::string_view name,
                                 const Expr& definition)
{
    TestClass testClass = withoutSites(definition, functionsOf(definition));
    addClassSites(testClass, module, name, definition);
    return testClass;
}

TestClass ClassReader::readCopy(const python::Module& module, std::string_view name,
                                const TestCopy& copy)
{
    TestClass testClass = withoutSites(copy.source, functionsOf(copy));
    testClass.name = name;
    addClassSites(testClass, module, name, copy.source);
    return testClass;
}

TestClass ClassReader::readPlainFunctions(const python::Module& module)
{
    FunctionReader reader({}, m_caches, m_outlines);
    reader.addTestsOf(scopeOf(module), false);
    TestClass testClass{"", m_outlines.of(module), std::nullopt, {}, reader.take()};
    addModuleSites(testClass, module);
    return testClass;
}

TestClass ClassReader::withoutSites(const Expr& definition, std::vector<TestFunction> functions)
{
    const Expr statement = undecorated(definition);
    return {std::string(statement.node->textOf("name")),
            m_outlines.of(definition.module()),
            statement.location(),
            {},
            std::move(functions)};
}

std::vector<TestFunction> ClassReader::functionsOf(const Expr& definition)
{
    const auto lineage = lineageOf(definition);
    FunctionReader reader(lineage, m_caches, m_outlines);
    for (const Expr& ancestor : lineage)
        reader.addTestsOf(classScope(undecorated(ancestor)), ancestor.node != definition.node);
    return reader.take();
}

std::vector<TestFunction> ClassReader::functionsOf(const TestCopy& copy)
{
    auto functions = functionsOf(copy.source);
    for (TestFunction& function : functions) {
        function.copySuffix = copy.suffix;
        function.xfailProperty = copy.xfailProperty;
        function.inherited = false;
    }
    return functions;
}

void ClassReader::addClassSites(TestClass& testClass, const python::Module& module,
                                std::string_view name, const Expr& definition)
{
    const auto addCopy = [&](const TestCopy& copy) {
        const auto before = testClass.functions.size();
        std::ranges::move(functionsOf(copy), std::back_inserter(testClass.functions));
        return std::span(testClass.functions).subspan(before);
    };
    ClassReading reading{testClass, module, name, lineageOf(definition), addCopy};
    for (const Expr& ancestor : reading.lineage)
        addScopeSites(testClass.sites, ancestor, classScope(undecorated(ancestor)));
    for (const auto read : hooks<&Mechanism::readClass>())
        read(reading);
    addModuleSites(testClass, module);
}

void ClassReader::addModuleSites(TestClass& testClass, const python::Module& module)
{
    const auto [known, isNew] = m_moduleSites.try_emplace(&module);
    if (const Expr root = rootOf(module); isNew)
        addScopeSites(known->second, root, root.scope);
    append(testClass.sites, known->second);
    for (const auto borrowsGatesOf : hooks<&Mechanism::borrowsGatesOf>()) {
        if (testClass.borrowsGatesOf.empty())
            testClass.borrowsGatesOf = borrowsGatesOf(module.file->text);
    }
}

} // namespace crosshatch
