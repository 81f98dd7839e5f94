#include "importers/skips/class_reader.h"

#include "importers/skips/lists/name_tables.h"
#include "importers/skips/mechanisms/class_treatment.h"
#include "importers/skips/mechanisms/decorators.h"
#include "importers/skips/mechanisms/fixtures.h"
#include "importers/skips/python/lineage.h"
#include "importers/skips/python/walk.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;
using python::Node;

void addMarks(SkipSites& sites, const python::ScopePtr& scope)
{
    const python::Value marks = finalValue("pytestmark", scope);
    if (!marks.expr)
        return;
    addSites(sites, "pytest-mark", marks.expr.location(), gatesOf(marks.expr));
    append(sites, sitesOfList(marks.expr, "pytest-mark"));
    for (const auto& [binding, where] : marks.additions) {
        const Expr added{binding->node, where};
        addSites(sites, "pytest-mark", added.location(), gatesOfAny(added),
                 Condition::constant(binding->conditional ? Truth::Unknown : Truth::Yes));
    }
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
    SkipCallFinder calls(lineage);
    for (const Expr& definition : lineage) {
        const Expr function = methodOf(definition, method);
        if (!function)
            continue;
        append(sites, calls.sitesIn(function, enterUnbound(function), stage));
        if (!contains(function.node->text, "." + method))
            return;
    }
}

void addAutomaticFixtures(SkipSites& sites, const python::ScopePtr& scope)
{
    for (const Expr& fixture : automaticFixturesOf(scope))
        append(sites, SkipCallFinder().sitesIn(fixture, enterUnbound(fixture), Stage::SetUp));
}

void addFunctions(TestClass& testClass, FunctionReader& reader, const python::ScopePtr& scope,
                  bool inherited)
{
    if (!scope->block)
        return;
    for (const auto& [name, bindings] : scope->module->project->bindingsOf(*scope->block).names) {
        if (!name.starts_with("test")
            || std::ranges::count(testClass.functions, name, &TestFunction::name) > 0)
            continue;
        // `test_a = unittest.skip("…")(test_a)` is a decorator by other means.
        python::Value value = finalValue(name, scope);
        SkipSites applied;
        for (int step = 0; step < 8 && value.expr.is("call"); ++step) {
            const Expr call = value.expr;
            addSites(applied, "applied-decorator", call.location(),
                     gatesOf(call.child("function")));
            value = resolve(readCall(call).arguments.get(0, ""));
        }
        if (!value.definition().is("function_definition"))
            continue;
        TestFunction& function = testClass.functions.emplace_back(reader.read(name, value.expr));
        function.inherited = inherited;
        function.sites.insert(function.sites.begin(), applied.begin(), applied.end());
    }
}

bool retargetsCuda(const python::Module& module)
{
    const auto& text = module.file->text;
    return contains(text, "XPUPatchForImport") || contains(text, "transfer_to_npu")
           || contains(text, "torch_npu.testing");
}

} // namespace

TestClass ClassReader::readClass(const python::Module& module, std::string_view name,
                                 const Expr& definition)
{
    TestClass testClass = readDefinition(definition, true);
    ClassTreatment treatment = treatmentOf(name, module);
    append(testClass.sites, std::move(treatment.sites));
    for (const TestCopy& copy : treatment.copies)
        addCopy(testClass, copy);
    addModuleSites(testClass, module);
    return testClass;
}

TestClass ClassReader::readCopy(const python::Module& module, std::string_view name,
                                const TestCopy& copy)
{
    TestClass testClass = readDefinition(copy.source, false);
    testClass.name = name;
    addCopy(testClass, copy);
    append(testClass.sites, treatmentOf(name, module).sites);
    addModuleSites(testClass, module);
    return testClass;
}

TestClass ClassReader::readPlainFunctions(const python::Module& module)
{
    TestClass testClass{"", m_outlines.of(module)};
    FunctionReader reader({}, m_databases, m_outlines);
    addFunctions(testClass, reader, scopeOf(module), false);
    addModuleSites(testClass, module);
    return testClass;
}

TestClass ClassReader::readDefinition(const Expr& definition, bool withFunctions)
{
    const Expr statement = undecorated(definition);
    TestClass testClass{std::string(statement.node->textOf("name")),
                        m_outlines.of(definition.module()), statement.location()};
    const auto lineage = lineageOf(definition);
    FunctionReader reader(lineage, m_databases, m_outlines);
    for (const Expr& ancestor : lineage) {
        const auto scope = classScope(undecorated(ancestor));
        addClassDecorators(testClass.sites, ancestor);
        addMarks(testClass.sites, scope);
        append(testClass.sites, sitesOfSkipFlag(scope));
        addAutomaticFixtures(testClass.sites, scope);
        if (withFunctions)
            addFunctions(testClass, reader, scope, ancestor.node != definition.node);
    }
    reader.placeStraySets(testClass.functions);
    for (const char* method : {"setUpClass", "setup_class"})
        addSetUpCalls(testClass.sites, lineage, method, Stage::SetUpClass);
    for (const char* method : {"setUp", "setup_method"})
        addSetUpCalls(testClass.sites, lineage, method, Stage::SetUp);
    return testClass;
}

void ClassReader::addCopy(TestClass& testClass, const TestCopy& copy)
{
    std::multimap<std::string, SkipSite> failures;
    for (const KeyedValue& pair : keyedValuesOf(copy.failures, {})) {
        if (auto entry = testFailureEntry(pair))
            failures.emplace(entry->name, std::move(entry->site));
    }
    for (TestFunction& function : readDefinition(copy.source, true).functions) {
        function.copySuffix = copy.suffix;
        function.xfailProperty = copy.xfailProperty;
        function.inherited = false;
        if (const Expr table = resolve(copy.failures).expr; table.is("dictionary"))
            function.failureTable = table.location();
        for (auto [at, end] = failures.equal_range(function.name); at != end; ++at)
            function.sites.insert(function.sites.begin(), at->second);
        testClass.functions.push_back(std::move(function));
    }
}

void ClassReader::addModuleSites(TestClass& testClass, const python::Module& module)
{
    const auto [known, isNew] = m_moduleSites.try_emplace(&module);
    if (SkipSites& sites = known->second; isNew) {
        const Expr root = rootOf(module);
        addMarks(sites, root.scope);
        append(sites, SkipCallFinder().sitesIn(root, root.scope, Stage::Collection));
        for (const char* name : {"setUpModule", "setup_module"}) {
            if (const Expr setUp = finalValue(name, root.scope).definition())
                append(sites,
                       SkipCallFinder().sitesIn(setUp, enterUnbound(setUp), Stage::SetUpClass));
        }
        addAutomaticFixtures(sites, root.scope);
        for (const Expr& hook : hooksAbove(module))
            append(sites, SkipCallFinder().sitesIn(hook, enterUnbound(hook), Stage::SetUp));
    }
    append(testClass.sites, known->second);
    testClass.retargetsCuda = retargetsCuda(module);
}

} // namespace crosshatch
