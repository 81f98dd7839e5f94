#include "importers/dialects/pytest/reading/generators/test_copies.h"

#include "importers/dialects/pytest/reading/generators/class_uses.h"
#include "importers/python/calls.h"
#include "importers/python/values/conditions.h"

namespace crosshatch {
namespace {

using python::Expr;
using python::lastName;

/// A class that the module mentions by that name, as in `test_misc.MiscTests`.
Expr mentionedClass(std::string_view name, const python::Module& module)
{
    const python::Value direct = finalValue(name, scopeOf(module));
    Expr found = direct.definition().is("class_definition") ? direct.expr : Expr{};
    walk(rootOf(module), [&](const python::Spot& spot) {
        if (!found && spot.expr.is("attribute") && lastName(spot.expr.node) == name)
            found = classBehind(spot.expr);
    });
    return found;
}

} // namespace

std::optional<TestCopy> patchedCopyNamed(std::string_view className, const python::Module& module)
{
    constexpr std::string_view maker = "make_test_cls_with_patches";
    std::optional<TestCopy> copy;
    forEachOuterCall(module, {maker}, [&](const python::Spot& spot) {
        if (copy || lastName(spot.expr.node) != maker)
            return;
        const auto given = readCall(spot.expr).arguments;
        const auto prefix = constantOf(given.get(1, "cls_prefix"));
        const auto suffix = constantOf(given.get(2, "fn_suffix"));
        if (!prefix || !suffix || !className.starts_with(*prefix))
            return;
        if (const Expr source = mentionedClass(className.substr(prefix->size()), module))
            copy = {source, *suffix, constantOf(given.get("xfail_prop")).value_or("")};
    });
    return copy;
}

} // namespace crosshatch
