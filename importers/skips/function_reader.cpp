#include "importers/skips/function_reader.h"

#include "importers/skips/known_names.h"
#include "importers/skips/mechanisms/decorators.h"
#include "importers/skips/mechanisms/fixtures.h"
#include "importers/skips/mechanisms/generated_dtypes.h"
#include "importers/skips/mechanisms/parametrizers.h"
#include "importers/skips/python/lineage.h"

#include <algorithm>

namespace crosshatch {

using python::Expr;

FunctionReader::FunctionReader(std::vector<Expr> lineage, OpDatabases& databases,
                               Outlines& outlines)
    : m_calls(std::move(lineage)), m_databases(databases), m_outlines(outlines)
{
}

TestFunction FunctionReader::read(std::string_view name, const Expr& definition)
{
    const Expr def = undecorated(definition);
    TestFunction function{std::string(name), def.location(), m_outlines.of(def.module())};
    function.takesDevice = std::ranges::count(python::parameterNames(*def.node), "device") > 0;
    for (const python::Node* decorator : decoratorsOf(*definition.node))
        addDecorator(function, definition.at(*decorator));
    append(function.sites, omissionsOfTest(definition));
    for (const Expr& fixture : fixturesOf(def))
        append(function.sites, m_calls.sitesIn(fixture, enterUnbound(fixture), Stage::SetUp));
    append(function.sites, m_calls.sitesIn(def, enterUnbound(def), Stage::Body));
    return function;
}

void FunctionReader::placeStraySets(std::vector<TestFunction>& functions)
{
    for (OpSetReading& reading : m_straySets) {
        const auto named = std::ranges::find(functions, reading.testName, &TestFunction::name);
        reading.literals.clear();
        if (named != functions.end())
            addOpSet(*named, std::move(reading));
    }
    m_straySets.clear();
}

void FunctionReader::addDecorator(TestFunction& function, const Expr& decorator)
{
    function.isDecorated = true;
    const Expr applied = decorator.at(decorator.node->children[0]);
    Expr made = resolve(applied).expr;
    auto call = made.is("call") ? readCall(made) : python::Call{};
    // A function of the project that only passes its arguments on, as in `return ops(db, …)`.
    if (const auto results = isSkipOps(call) ? std::vector<Element>() : resultsOf(call);
        results.size() == 1 && results[0].expr.is("call"))
        call = readCall(results[0].expr);
    const auto name = torchName(call.callee.name);
    if (isSkipOps(call)) {
        OpSetReading reading = readOpSet(call);
        if (reading.testName.empty() || reading.testName == function.name)
            addOpSet(function, std::move(reading));
        else
            m_straySets.push_back(std::move(reading));
    } else if (name == "parametrize") {
        function.parametrizers.push_back(readParametrize(call.arguments, function.sites));
    } else if (call.callee.name == "pytest.mark.parametrize") {
        auto& all = function.pytestParametrizers;
        all.insert(all.begin(), readPytestParametrize(call.arguments, function.sites));
    } else if (name == "ops" || name == "modules" || name == "optims") {
        function.parametrizers.push_back({Parametrizer::Kind::Operators});
        auto source = m_databases.read(call.arguments.get(0, "op_list"));
        function.operators = std::move(source.table);
        function.operatorModifiers = std::move(source.modifiers);
    } else {
        for (Gate& gate : gatesOf(applied)) {
            function.sites.push_back({gate.stage == Stage::PytestMark ? "pytest-mark" : "decorator",
                                      decorator.location(), std::move(gate)});
        }
    }
}

void FunctionReader::addOpSet(TestFunction& function, OpSetReading&& reading)
{
    for (auto& [name, entries] : reading.entries) {
        auto& known = function.opEntries.try_emplace(name, OperatorSites{entries.op}).first->second;
        append(known.sites, std::move(entries.sites));
    }
    for (const Expr& literal : reading.literals) {
        OpSet set{m_outlines.of(literal.module()), literal.location()};
        if (!literal.node->children.empty())
            set.lastEntry = literal.at(literal.node->children.back()).location();
        function.opSets.push_back(std::move(set));
    }
}

} // namespace crosshatch
