#include "importers/dialects/pytest/reading/mark_flow.h"

#include "importers/dialects/pytest/reading/call_gates.h"
#include "importers/python/site_names.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "importers/python/values/reasons.h"
#include "importers/python/walk.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

#include <set>
#include <utility>

namespace crosshatch {
namespace {

using python::Expr;
using python::Node;
using MarkNames = std::set<std::string>;

constexpr int deepestReader = 3;

/// The name in `item.get_closest_marker(name)`, `iter_markers(name)` or `name in item.keywords`.
Expr nameAskedBy(const Expr& expr)
{
    const auto method = expr.is("call") ? python::lastName(expr.node) : "";
    if (method == "get_closest_marker" || method == "iter_markers"
        || (method == "get" && expr.node->textOf("function").ends_with("keywords.get")))
        return readCall(expr).arguments.get(0, "name");
    const bool isLookUp =
        expr.is("comparison_operator") && expr.node->children.back().text.ends_with("keywords");
    return isLookUp ? expr.at(expr.node->children.front()) : Expr{};
}

/// "cpu_only" for `mark.kwargs.get("cpu_only", False)`.
std::string keywordAskedBy(const Expr& expr)
{
    return expr.is("call") && expr.node->textOf("function").ends_with("kwargs.get")
               ? constantOf(readCall(expr).arguments.get(0, "")).value_or("")
               : "";
}

/// Follows marks from the calls that ask for them, through variables and branches, to the skips.
class MarkFlow {
public:
    void addTo(OwnMarks& marks, const Expr& function)
    {
        follow(function, enterUnbound(function), {});
        for (auto& [name, mark] : m_found) {
            const std::string& code = m_code[name];
            mark.namesCases = contains(code, ".param") || contains(code, "callspec");
            mark.names = namingIn(name, code);
            mark.defaultReasons = m_defaults[name];
            marks.emplace(name, std::move(mark));
        }
    }

private:
    struct Variable {
        MarkNames marks;
        /// It holds what was asked for, and not something made of that.
        bool isAnswer = false;
    };
    /// What holds at one place of a function.
    struct Context {
        /// It is reached only for tests that have one of these.
        MarkNames marks;
        /// The innermost `if` asks for this keyword of a mark.
        std::string keyword;
    };

    static OwnMark::Names namingIn(std::string_view name, std::string_view code)
    {
        bool targets = false;
        bool spares = false;
        for (const auto line : split(code, "\n")) {
            const auto in = line.find(" in ");
            if (trimmed(line).starts_with("if ") && in != line.npos
                && contains(line.substr(in), ".args"))
                (contains(line, "not ") ? spares : targets) = true;
        }
        // A branch may as well leave the test alone, so the name is the better witness.
        const auto says = [&](auto... words) { return (contains(name, words) || ...); };
        if (says("only", "unless", "require", "need", "run_on"))
            return OwnMark::Names::Spared;
        if (says("skip", "fail", "not_on", "unsupported", "exclude") || (targets && !spares))
            return spares ? OwnMark::Names::Unknown : OwnMark::Names::Targets;
        return OwnMark::Names::Unknown;
    }

    /// Returns all marks that the function asks for.
    MarkNames follow(const Expr& function, const python::ScopePtr& inside, const Context& context)
    {
        auto variables = std::exchange(m_variables, {});
        auto asked = std::exchange(m_asked, {});
        ++m_depth;
        if (const Node* body = function.node->child("body"))
            visitBlock({body, inside}, context);
        --m_depth;
        m_variables = std::move(variables);
        std::swap(asked, m_asked);
        for (const std::string& name : asked)
            m_code[name] += function.node->text;
        return asked;
    }

    void visitBlock(const Expr& block, Context context)
    {
        for (const Node& node : block.node->children) {
            const Expr statement = block.at(node);
            if (node.type == "if_statement" || node.type == "elif_clause")
                visitIf(statement, context);
            else if (node.type == "for_statement")
                visitLoop(statement, context);
            else if (node.type == "block" || node.type.ends_with("_clause")
                     || node.type == "with_statement" || node.type == "try_statement")
                visitBlock(statement, context);
            else if (!node.type.ends_with("_definition"))
                marksIn(statement, context);
        }
    }

    bool asksForAbsence(const Expr& test)
    {
        const auto& parts = test.node->children;
        if (test.is("not_operator") || test.node->text.ends_with(" is None")) {
            const Expr operand = test.at(parts.front());
            const auto known = m_variables.find(operand.node->text);
            return nameAskedBy(operand) || (known != m_variables.end() && known->second.isAnswer);
        }
        return nameAskedBy(test) && contains(test.node->text, " not in ");
    }

    /// After an `if` that leaves for tests without the mark, the rest of the block depends on it.
    void visitIf(const Expr& statement, Context& context)
    {
        const Expr test = statement.child("condition");
        const Expr body = statement.child("consequence");
        if (!test || !body || body.node->children.empty())
            return;
        const MarkNames asked = marksIn(test, context);
        const Context marked{asked.empty() ? context.marks : asked, keywordAskedBy(test)};
        const bool isAbsence = asksForAbsence(test);
        visitBlock(body, isAbsence ? context : marked);
        for (const Node& clause : statement.node->children) {
            Context other = isAbsence ? marked : context;
            if (clause.type == "elif_clause")
                visitIf(statement.at(clause), other);
            else if (clause.type == "else_clause")
                visitBlock(statement.at(clause), other);
        }
        const auto last = body.node->children.back().type;
        if (isAbsence && (last == "return_statement" || last == "continue_statement"))
            context = marked;
    }

    void visitLoop(const Expr& loop, const Context& context)
    {
        const MarkNames asked = marksIn(loop.child("right"), context);
        m_variables[loop.node->textOf("left")] = {asked};
        if (const Expr body = loop.child("body"))
            visitBlock(body, asked.empty() ? context : Context{asked});
    }

    /// Those that the value of an expression depends on. Notes the skips in it on the way.
    MarkNames marksIn(const Expr& expr, const Context& context)
    {
        MarkNames found;
        if (!expr)
            return found;
        if (const auto name = constantOf(nameAskedBy(expr))) {
            m_asked.insert(*name);
            return {*name};
        }
        if (expr.is("identifier") && m_variables.contains(expr.node->text))
            return m_variables[expr.node->text].marks;
        if (expr.is("assignment") || expr.is("named_expression")) {
            const bool isWalrus = expr.is("named_expression");
            const Expr value = expr.child(isWalrus ? "value" : "right");
            found = marksIn(value, context);
            if (value && contains(value.node->text, "iter_markers()"))
                addNamesAmong(value, found);
            m_variables[expr.node->textOf(isWalrus ? "name" : "left")] = {found,
                                                                          bool(nameAskedBy(value))};
            return found;
        }
        for (const Node& part : expr.node->children) {
            if (part.role != "attribute" && part.role != "name")
                found.merge(marksIn(expr.at(part), context));
        }
        noteDefaultReason(expr, context);
        if (auto gate = gateOfSkipCall(expr)) {
            for (const std::string& name : context.marks)
                m_found.emplace(name, OwnMark{.effect = gate->effect,
                                              .reason = gate->reason,
                                              .actsAt = expr.location()});
        } else if (expr.is("call")) {
            followCall(expr, context, found);
        }
        return found;
    }

    /// `PLATFORMS.intersection(mark.name for mark in item.iter_markers())`.
    void addNamesAmong(const Expr& expr, MarkNames& found)
    {
        for (const Element& item :
             expr.is("identifier") ? elementsOf(expr).items : Elements().items) {
            if (const auto name = constantOf(item.expr))
                m_asked.insert(*found.insert(*name).first);
        }
        for (const Node& part : expr.node->children)
            addNamesAmong(expr.at(part), found);
    }

    void followCall(const Expr& expr, const Context& context, MarkNames& found)
    {
        // `wanted.update(mark.args)`.
        if (const auto object = expr.child("function").child("object");
            object.is("identifier") && !found.empty() && m_variables.contains(object.node->text))
            m_variables[object.node->text].marks.insert(found.begin(), found.end());
        if (m_depth > deepestReader || !expr.child("function").is("identifier"))
            return;
        const auto call = readCall(expr);
        const Expr helper = call.callee.definition();
        if (!helper.is("function_definition")
            || !(mayAskForMarks(helper.node->text) || mentionsSkip(helper.node->text)))
            return;
        const MarkNames asked = follow(helper, enter(helper, call.arguments), context);
        found.insert(asked.begin(), asked.end());
        m_asked.insert(asked.begin(), asked.end());
    }

    /// `mark.kwargs.get("reason") or "…"` and `mark.kwargs.get("reason", "…")`.
    void noteDefaultReason(const Expr& expr, const Context& context)
    {
        const bool isOr = expr.is("boolean_operator");
        if (keywordAskedBy(isOr ? expr.child("left") : expr) != "reason")
            return;
        const auto reason =
            reasonOf(isOr ? expr.child("right") : readCall(expr).arguments.get(1, ""));
        for (const std::string& name : reason.hasText() ? context.marks : MarkNames())
            m_defaults[name].emplace_back(context.keyword, reason);
    }

    OwnMarks m_found;
    /// By mark: the functions that ask for it, and the reasons that they supply.
    std::map<std::string, std::string> m_code;
    std::map<std::string, std::vector<std::pair<std::string, ReasonPattern>>> m_defaults;
    // Of the function that is being read.
    std::map<std::string_view, Variable> m_variables;
    MarkNames m_asked;
    int m_depth = 0;
};

} // namespace

bool mayAskForMarks(std::string_view code)
{
    return contains(code, "_marker") || contains(code, ".keywords");
}

void addMarksReadBy(const Expr& function, OwnMarks& marks)
{
    // A hook's items and a fixture's `request` are the only ways to a test's marks.
    const auto parameters = function.node->textOf("parameters");
    if (contains(parameters, "item") || contains(parameters, "request"))
        MarkFlow().addTo(marks, function);
}

} // namespace crosshatch
