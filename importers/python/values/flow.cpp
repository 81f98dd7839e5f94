#include "importers/python/values/flow.h"

#include "importers/python/values/conditions.h"
#include "importers/python/values/elements.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;
using python::Node;

struct Visit {
    const std::function<void(const Element&)>& statement;
    Loops loops;
};

/// Past this many early returns, the rest is undecided: conditions are evaluated recursively.
constexpr int maximumBranches = 32;

/// Returns when its end is reached.
Condition walkBlock(const Expr& block, Condition reached, const Visit& visit);

bool returnsEarly(const Node& node)
{
    if (python::isFunction(node) || node.type == "expression_statement")
        return false;
    return node.type == "return_statement" || std::ranges::any_of(node.children, returnsEarly);
}

/// Returns when the statements after it are still reached.
Condition walkIf(const Expr& statement, const Condition& reached, const Visit& visit)
{
    Condition noneSoFar;
    Condition goesOn;
    int branches = 0;
    const auto walkBranch = [&](const Expr& clause) {
        const Expr test = clause.child("condition");
        const Expr body = test ? clause.child("consequence") : clause.child("body");
        const Condition holds = test ? conditionOf(test) : Condition();
        if (++branches > maximumBranches)
            noneSoFar = goesOn = undecided();
        const Condition taken = noneSoFar && holds;
        if (test)
            visit.statement({test, reached && noneSoFar});
        noneSoFar = std::move(noneSoFar) && !holds;
        if (!body || body.node->children.empty())
            return;
        walkBlock(body, reached && taken, visit);
        if (body.node->children.back().type == "return_statement")
            goesOn = std::move(goesOn) && !taken;
        else if (returnsEarly(*body.node))
            goesOn = std::move(goesOn) && !(taken && undecided());
    };
    walkBranch(statement);
    for (const Node& clause : statement.node->children) {
        if (clause.role == "alternative")
            walkBranch(statement.at(clause));
    }
    return goesOn;
}

/// False if its items or its way through them are not known.
bool unroll(const Expr& loop, Condition& reached, const Visit& visit)
{
    constexpr std::size_t mostRounds = 256;
    constexpr std::size_t mostRoundsThatReturn = 6;
    const Expr body = loop.child("body");
    const python::Descent descent(loop.module());
    if (!body || descent.refused() || contains(body.node->text, "continue")
        || contains(body.node->text, "break"))
        return false;
    const Elements source = elementsOf(loop.child("right"));
    if (!source.isComplete()
        || source.items.size() > (returnsEarly(*body.node) ? mostRoundsThatReturn : mostRounds))
        return false;
    for (const Element& item : source.items) {
        auto round = std::make_shared<python::Scope>(python::Scope{&loop.module(), loop.scope});
        bindPattern(loop.node->child("left"), item.expr, *round);
        const Condition goesOn =
            walkBlock({body.node, std::move(round)}, reached && item.condition, visit);
        if (returnsEarly(*body.node))
            reached = goesOn || (reached && !item.condition);
    }
    return true;
}

void walkMatch(const Expr& statement, const Condition& reached, const Visit& visit)
{
    const Expr cases = statement.child("body");
    Condition noneSoFar;
    int branches = 0;
    for (const Node& node : cases ? cases.node->children : statement.node->children) {
        const Expr clause = statement.at(node);
        const Condition holds = caseOf(statement.child("subject"), clause);
        if (const Expr body = clause.child("consequence"))
            walkBlock(body, reached && noneSoFar && holds, visit);
        noneSoFar = ++branches > maximumBranches ? undecided() : noneSoFar && !holds;
    }
}

Condition walkBlock(const Expr& block, Condition reached, const Visit& visit)
{
    int branches = 0;
    for (const Node& node : block.node->children) {
        const Expr statement = block.at(node);
        if (reached.isNever())
            break;
        if (node.type == "if_statement") {
            const Condition goesOn = walkIf(statement, reached, visit);
            if (returnsEarly(node))
                reached = ++branches > maximumBranches ? undecided() : reached && goesOn;
        } else if (node.type == "match_statement") {
            walkMatch(statement, reached, visit);
        } else if (node.type == "for_statement" && visit.loops == Loops::Unrolled
                   && unroll(statement, reached, visit)) {
            continue;
        } else if (node.type == "block" || node.type == "with_statement"
                   || node.type == "with_clause" || node.type == "try_statement"
                   || node.type == "finally_clause") {
            walkBlock(statement, reached, visit);
        } else if (node.type == "for_statement" || node.type == "while_statement"
                   || node.type.ends_with("_clause")) {
            walkBlock(statement, reached && undecided(), visit);
        } else {
            visit.statement({statement, reached});
            if (node.type == "return_statement")
                return Condition::constant(Truth::No);
            continue;
        }
        // A loop that was not gone through, or a block, may have returned.
        if (node.type != "if_statement" && visit.loops == Loops::Unrolled && returnsEarly(node))
            reached = reached && undecided();
    }
    return reached;
}

} // namespace

std::vector<Element> branchesOf(const Expr& expr)
{
    if (!expr.is("conditional_expression") || expr.node->children.size() != 3)
        return {};
    const auto& parts = expr.node->children;
    const Condition chosen = conditionOf(expr.at(parts[1]));
    return {{expr.at(parts[0]), chosen}, {expr.at(parts[2]), !chosen}};
}

void forEachStatement(const Expr& function, const python::ScopePtr& inside,
                      const std::function<void(const Element&)>& visit, Loops loops)
{
    const Node* body = function.is("module") ? function.node : function.node->child("body");
    if (body && function.is("lambda"))
        visit({{body, inside}});
    else if (body)
        walkBlock({body, inside}, {}, {visit, loops});
}

std::vector<Element> resultsOf(const python::Call& call, Loops loops)
{
    const Expr function = call.callee.definition();
    std::vector<Element> results;
    if (!function || !python::isFunction(*function.node))
        return results;
    forEachStatement(
        function, enter(function, call.arguments),
        [&](const Element& statement) {
            const Node& node = *statement.expr.node;
            if (function.is("lambda"))
                results.push_back(statement);
            else if (node.type == "return_statement" && !node.children.empty())
                results.push_back({statement.expr.at(node.children[0]), statement.condition});
        },
        loops);
    return results;
}

std::vector<Element> yieldsOf(const python::Call& call)
{
    const Expr function = call.callee.definition();
    std::vector<Element> yields;
    if (!function.is("function_definition") || !contains(function.node->text, "yield"))
        return yields;
    const auto note = [&](const Element& statement) {
        const auto& parts = statement.expr.node->children;
        if (!parts.empty() && parts[0].type == "yield" && !parts[0].children.empty())
            yields.push_back({statement.expr.at(parts[0]), statement.condition});
    };
    forEachStatement(function, enter(function, call.arguments), note, Loops::Unrolled);
    return yields;
}

} // namespace crosshatch
