#include "importers/python/values/subjects.h"

#include "importers/python/calls.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

namespace crosshatch {
namespace {

using python::Expr;
using python::Value;

Subject parameterSubject(std::string_view name)
{
    return {std::string(name), name == fact::device};
}

} // namespace

Subject subjectOf(const Expr& expr)
{
    if (!expr)
        return {};
    const python::Descent descent(expr.module());
    const Value value = resolve(expr);
    if (descent.refused())
        return {};
    if (!value.parameter.empty())
        return value.settled ? parameterSubject(value.parameter) : Subject{};
    for (const auto name : value.variables) {
        if (holdsDevice(name, value, expr.module()))
            return {containsCaseBlind(name, "gpu") ? fact::gpu : fact::moduleDevice};
    }
    if (Subject subject = askVocabularies<&PythonVocabulary::subjectOf>(value))
        return subject;
    if (value.expr.is("attribute") && value.expr.node->textOf("attribute") == "type"
        && resolve(value.expr.child("object")).parameter == fact::device)
        return {fact::device};
    if (const Expr method = value.expr.child("function"); value.expr.is("call")) {
        const auto call = readCall(value.expr);
        const Expr first = call.arguments.get(0, "");
        if (call.callee.name == "str" && subjectOf(first).mayHaveIndex)
            return subjectOf(first);
        if (python::lastName(method.node) == "get" && call.arguments.positional.size() == 1
            && !resolve(method.child("object")).parameter.empty())
            return parameterSubject(constantOf(first).value_or(""));
    }
    // A decorator's predicate may be given the test's arguments as a dict.
    if (value.expr.is("subscript") && !resolve(value.expr.child("value")).parameter.empty())
        return parameterSubject(constantOf(value.expr.child("subscript")).value_or(""));
    return {};
}

bool holdsDevice(std::string_view name, const Value& value, const python::Module& user)
{
    Expr meant = value.expr;
    if (meant.is("call")
        && isInVocabulary(&PythonVocabulary::deviceClass, readCall(meant).callee.name))
        meant = readCall(meant).arguments.get(0, "device");
    if (value.definition() || (value.settled && constantOf(meant)))
        return false;
    const auto lower = lowered(name.substr(name.starts_with('_') ? 1 : 0));
    if (lower == "device" || lower == "device_type" || lower == "test_device"
        || isInVocabulary(&PythonVocabulary::gpuVariable, lower))
        return true;
    // A second device, to compare with or to move to, is not the one under test.
    for (const auto word : split(lower, "_")) {
        if (isKnownBackend(word) || word == "ref" || word == "other" || word == "host")
            return false;
    }
    const auto isUsed = [&](const std::string& before, const char* after) {
        return contains(user.file->text, before + std::string(name) + after);
    };
    return isUsed("device=", ")") || isUsed("device=", ",")
           || (contains(lower, "dev") && isUsed(".to(", ")"));
}

} // namespace crosshatch
