#include "importers/dialects/pytest/reading/class_reader.h"

#include "importers/dialects/pytest/reading/function_reader.h"
#include "importers/dialects/pytest/reading/gates/decorator_gates.h"
#include "importers/python/lineage.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;

bool retargetsCuda(const python::Module& module)
{
    const auto& text = module.file->text;
    return contains(text, "XPUPatchForImport") || contains(text, "transfer_to_npu")
           || contains(text, "torch_npu.testing");
}

void addScopeSites(SkipSites& sites, const Expr& owner, const python::ScopePtr& scope)
{
    for (const auto readScope : hooks<&Mechanism::readScope>())
        readScope(owner, scope, sites);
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
    FunctionReader reader({}, m_databases, m_outlines);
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
    FunctionReader reader(lineage, m_databases, m_outlines);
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
    testClass.retargetsCuda = retargetsCuda(module);
}

} // namespace crosshatch
