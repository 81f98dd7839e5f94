#include "importers/dialects/pytorch/reading/made_classes.h"

#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/generators/class_uses.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/flow.h"
#include "importers/python/walk.h"
#include "models/domain/text.h"

#include <string>
#include <utility>

namespace crosshatch {
namespace {

using python::Expr;

/// All of them take a class, a prefix for its name and a suffix for those of its tests.
constexpr std::string_view classMaker = "make_test_cls_with_";

struct MadeClass {
    std::string name;
    TestCopy copy;
};

/// A class that the module mentions by that name, as in `test_misc.MiscTests`.
Expr mentionedClass(std::string_view name, const python::Module& module)
{
    const python::Value direct = finalValue(name, scopeOf(module));
    Expr found = direct.definition().is("class_definition") ? direct.expr : Expr{};
    walk(rootOf(module), [&](const python::Spot& spot) {
        if (!found && spot.expr.is("attribute") && python::lastName(spot.expr.node) == name)
            found = classBehind(spot.expr);
    });
    return found;
}

std::optional<MadeClass> copiedBy(const python::Arguments& given, MadeClass made)
{
    const auto prefix = constantOf(given.get(1, "cls_prefix"));
    const auto suffix = constantOf(given.get(2, "fn_suffix"));
    if (!prefix || !suffix)
        return std::nullopt;
    TestCopy::Step step{*suffix, constantOf(given.get("xfail_prop")).value_or("")};
    if (const Expr decorator = given.get("decorator"))
        addSites(step.sites, "applied-decorator", decorator.location(), gatesOf(decorator));
    made.name.insert(0, *prefix);
    made.copy.steps.push_back(std::move(step));
    return made;
}

std::optional<MadeClass> classMadeBy(const Expr& expr)
{
    if (const Expr written = classBehind(expr))
        return MadeClass{std::string(undecorated(*written.node).textOf("name")), {written}};
    const Expr made = resolve(expr).expr;
    if (!made.is("call"))
        return std::nullopt;
    const python::Descent descent(made.module(), *made.node);
    if (descent.refused())
        return std::nullopt;
    const auto call = readCall(made);
    if (call.calleeName().starts_with(classMaker)) {
        auto inner = classMadeBy(call.arguments.get(0, "cls"));
        return inner ? copiedBy(call.arguments, std::move(*inner)) : std::nullopt;
    }
    const auto results = resultsOf(call);
    return results.size() == 1 ? classMadeBy(results[0].expr) : std::nullopt;
}

class MadeClassSearch {
public:
    MadeClassSearch(std::string_view className, const python::Module& module)
        : m_className(className), m_module(module)
    {
    }

    std::optional<TestCopy> take() { return std::move(m_found); }

    /// Goes through a module or a function as it would run.
    void follow(const Expr& function, const python::ScopePtr& inside)
    {
        const python::Descent descent(function.module(), *function.node);
        if (descent.refused())
            return;
        const auto visit = [&](const Element& statement) {
            if (const Expr expr = evaluatedBy(statement.expr); !m_found && expr.is("call"))
                followCall(expr);
        };
        forEachStatement(function, inside, visit, Loops::Unrolled);
    }

private:
    void followCall(const Expr& expr)
    {
        const auto call = readCall(expr);
        if (!call.calleeName().starts_with(classMaker)) {
            const Expr helper = call.callee.definition();
            if (helper.is("function_definition") && contains(helper.node->text, classMaker))
                follow(helper, enter(helper, call.arguments));
            return;
        }
        auto made = classMadeBy(expr);
        if (!made)
            made = guessedFromName(call.arguments);
        if (made && made->name == m_className)
            m_found = std::move(made->copy);
    }

    /// For a loop over classes that cannot be gone through.
    std::optional<MadeClass> guessedFromName(const python::Arguments& given) const
    {
        const auto prefix = constantOf(given.get(1, "cls_prefix"));
        if (!prefix || !m_className.starts_with(*prefix))
            return std::nullopt;
        const auto name = m_className.substr(prefix->size());
        const Expr source = mentionedClass(name, m_module);
        return source ? copiedBy(given, {std::string(name), {source}}) : std::nullopt;
    }

    std::string_view m_className;
    const python::Module& m_module;
    std::optional<TestCopy> m_found;
};

} // namespace

std::optional<TestCopy> copyBehind(const Expr& testClass)
{
    auto made = classMadeBy(testClass);
    return made ? std::optional(std::move(made->copy)) : std::nullopt;
}

std::optional<TestCopy> madeClassNamed(std::string_view className, const python::Module& module)
{
    MadeClassSearch search(className, module);
    const Expr root = rootOf(module);
    search.follow(root, root.scope);
    return search.take();
}

} // namespace crosshatch
