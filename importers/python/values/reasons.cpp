#include "importers/python/values/reasons.h"

#include "importers/python/values/elements.h"
#include "importers/python/walk.h"
#include "models/domain/python_literals.h"

namespace crosshatch {
namespace {

using python::Expr;

/// A template for `%` or `format`: what precedes its first field is known.
ReasonPattern upToFirstField(const Expr& format, char fieldStart)
{
    const ReasonPattern whole = reasonOf(format);
    const auto text = whole.isExact() ? whole.text() : "";
    return ReasonPattern(text.substr(0, text.find(fieldStart))) + ReasonPattern();
}

ReasonPattern interpolated(const Expr& string)
{
    ReasonPattern reason("");
    for (const auto& [text, field] : python::stringParts(*string.node)) {
        if (!field)
            reason = std::move(reason) + ReasonPattern(text);
        else if (field->children.size() == 1 && !field->text.ends_with("=}"))
            reason = std::move(reason) + reasonOf(string.at(field->children[0]));
        else
            reason = std::move(reason) + ReasonPattern();
    }
    return reason;
}

ReasonPattern joinedBy(const Expr& separator, const Expr& collection)
{
    // A set has no order.
    const Expr meant = resolve(collection).expr;
    const Elements parts = elementsOf(collection);
    if (!separator.is("string") || !(meant.is("list") || meant.is("tuple")) || !parts.isComplete())
        return {};
    ReasonPattern reason("");
    for (const Element& part : parts.items) {
        if (part.condition.evaluate({}) != Truth::Yes)
            return {};
        if (&part != &parts.items.front())
            reason = std::move(reason) + reasonOf(separator);
        reason = std::move(reason) + reasonOf(part.expr);
    }
    return reason;
}

} // namespace

ReasonPattern reasonOf(const Expr& expr)
{
    if (!expr)
        return ReasonPattern("");
    const python::Descent descent(expr.module());
    const python::Value value = resolve(expr);
    const Expr& meant = value.expr;
    if (!meant || !value.settled || !value.additions.empty() || descent.refused())
        return {};
    if (python::isString(*meant.node))
        return interpolated(meant);
    if (meant.is("binary_operator") && meant.node->textOf("operator") == "+")
        return reasonOf(meant.child("left")) + reasonOf(meant.child("right"));
    if (meant.is("binary_operator") && meant.node->textOf("operator") == "%")
        return upToFirstField(meant.child("left"), '%');
    if (const Expr method = meant.child("function");
        method.is("attribute") && method.node->textOf("attribute") == "format")
        return upToFirstField(method.child("object"), '{');
    if (meant.is("call") && python::lastName(meant.node) == "join")
        return joinedBy(meant.child("function").child("object"),
                        readCall(meant).arguments.get(0, ""));
    return {};
}

ReasonPattern reasonAt(const python::Arguments& arguments, std::size_t position)
{
    const auto reason = arguments.get(position, "reason");
    return !reason && arguments.incomplete ? ReasonPattern() : reasonOf(reason);
}

} // namespace crosshatch
