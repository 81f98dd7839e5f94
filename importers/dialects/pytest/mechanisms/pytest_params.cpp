#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/generators/pytest_cases.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"

// `pytest.param(…, marks=…)`, one case of `pytest.mark.parametrize`.
namespace crosshatch {
namespace {

using python::Expr;

bool readPytestParametrize(const DecoratorUse& decorator, TestReading& test)
{
    if (decorator.call.callee.name != "pytest.mark.parametrize")
        return false;
    const auto& given = decorator.call.arguments;
    auto& all = test.function.pytestParametrizers;
    all.insert(all.begin(),
               readPytestCases(argumentNames(given.get(0, "argnames")), given.get(1, "argvalues"),
                               given.get(3, "ids"), test.function.sites));
    return true;
}

void declareParamMarks(const python::Spot& spot, Ledger& ledger)
{
    const Expr& expr = spot.expr;
    if (expr.is("call") && python::lastName(expr.node) == "param") {
        declareMark(ledger, spot, pytestParamKind, readCall(expr).arguments.get("marks"));
    } else if (python::isCollection(*expr.node) && spot.keyword() == "marks") {
        for (const python::Node& item : expr.node->children)
            declareMark(ledger, spot, pytestParamKind, expr.at(item));
    }
}

} // namespace

// An item of `marks=` is a mark, whatever else it looks like.
extern const Mechanism pytestParamMechanism{.leads = true,
                                            .readDecorator = readPytestParametrize,
                                            .mayDeclare = mayHoldDecoratorGates,
                                            .declare = declareParamMarks};

} // namespace crosshatch
