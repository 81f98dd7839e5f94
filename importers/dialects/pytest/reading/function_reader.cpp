#include "importers/dialects/pytest/reading/function_reader.h"

#include "importers/dialects/pytest/reading/generators/wrapped_tests.h"
#include "importers/dialects/pytest/reading/outline.h"
#include "importers/python/lineage.h"

namespace crosshatch {
namespace {

using python::Expr;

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

} // namespace

FunctionReader::FunctionReader(std::vector<Expr> lineage, OpDatabases& databases,
                               Outlines& outlines)
    : m_calls(std::move(lineage)), m_databases(databases), m_outlines(outlines)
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
        showToMechanisms({function, definition, std::move(wrappers), m_calls, m_databases,
                          m_outlines, m_amendments});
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

} // namespace crosshatch
