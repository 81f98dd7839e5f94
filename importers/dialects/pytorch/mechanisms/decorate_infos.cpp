#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/op_database.h"
#include "importers/dialects/pytorch/reading/op_decorators.h"
#include "importers/dialects/pytorch/reading/torch_name.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "models/domain/text.h"

// The `skips=` and `decorators=` of the operators, modules and optimizers that a test runs over.
namespace crosshatch {
namespace {

using python::Expr;
using python::lastName;
using python::Spot;

bool runsOverDatabase(std::string_view name)
{
    return name == "ops" || name == "modules" || name == "optims";
}

bool isDatabaseName(std::string_view dottedName)
{
    const auto name = torchName(dottedName);
    return runsOverDatabase(name) || name == "DecorateInfo" || name == "toleranceOverride"
           || name == "precisionOverride";
}

bool readDatabase(const DecoratorUse& decorator, TestReading& test)
{
    if (!runsOverDatabase(torchName(decorator.call.callee.name)))
        return false;
    // `@modules` says which mode a test runs in, if it runs in both.
    test.function.parametrizers.push_back(
        {.kind = Parametrizer::Kind::Operators,
         .modes = {{"_train_mode", "training", "True"}, {"_eval_mode", "training", "False"}}});
    readOperators(decorator.call.arguments.get(0, "op_list"), test);
    return true;
}

bool mayHoldOpDecorators(std::string_view source)
{
    return contains(source, "DecorateInfo") || contains(source, "skips");
}

const Spot* enclosingInfo(const Spot& spot)
{
    const Spot* call = spot.within("call");
    while (call && !isInfoClass(lastName(call->expr.node)))
        call = call->within("call");
    return call;
}

void declareOpDecorator(const Spot& spot, const Expr& item, Ledger& ledger)
{
    // A name stands for a call, which is listed where it is written.
    if (placeOfItem(item).begin != item.location().begin)
        return;
    const Spot* info = enclosingInfo(spot);
    const auto op = info ? operatorOf(readCall(info->expr)) : std::nullopt;
    auto target = op ? dotted(op->name, op->variant) : "";
    if (item.is("call") && lastName(item.node) == "DecorateInfo") {
        const auto call = readCall(item);
        const auto nameAt = [&](std::size_t position, std::string_view name) {
            const Expr given = call.arguments.get(position, name);
            return isOmitted(given) ? "" : constantOf(given).value_or("");
        };
        const auto test = dotted(nameAt(1, "cls_name"), nameAt(2, "test_name"));
        target += (target.empty() || test.empty() ? "" : " in ") + test;
        declareMalformed(ledger, item, faultOfNarrowing(call));
    }
    const Spot* holder = spot.expr.is("call") ? spot.parent : &spot;
    const Spot* choice = spot.within("conditional_expression");
    const bool isChosen = choice && (!info || choice->expr.node->begin > info->expr.node->begin);
    declareSites(ledger, sitesOfOpDecorator({item, isChosen ? undecided() : Condition()}), target,
                 groupAt(info && !isChosen ? info : holder));
}

void declareOpDecorators(const Spot& spot, Ledger& ledger)
{
    const Expr& expr = spot.expr;
    if (expr.is("call") && lastName(expr.node) == "DecorateInfo") {
        declareOpDecorator(spot, expr, ledger);
    } else if (python::isCollection(*expr.node) && isListOfInfo(spot)) {
        for (const python::Node& item : expr.node->children) {
            if (lastName(&item) != "DecorateInfo")
                declareOpDecorator(spot, expr.at(item), ledger);
        }
    }
}

} // namespace

extern const Mechanism decorateInfoMechanism{.knows = isDatabaseName,
                                             .readDecorator = readDatabase,
                                             .mayDeclare = mayHoldOpDecorators,
                                             .declare = declareOpDecorators};

} // namespace crosshatch
