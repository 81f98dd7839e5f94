#include "importers/python/values/subjects.h"

#include "importers/python/calls.h"
#include "importers/python/values/constants.h"
#include "importers/python/walk.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

namespace crosshatch {
namespace {

using python::Expr;
using python::Value;

constexpr std::size_t longestName = 100;

Subject parameterSubject(std::string_view name)
{
    return {std::string(name), name == fact::device};
}

/// As in `device=name,` and, if it sounds like one, `.to(name)`.
const std::set<std::string_view>& namesGivenAsDevices(const python::Module& module)
{
    if (module.namesGivenAsDevices)
        return *module.namesGivenAsDevices;
    auto& names = module.namesGivenAsDevices.emplace();
    const std::string_view text = module.file->text;
    for (const std::string_view before : {"device=", ".to("}) {
        for (auto at = placeOf(before, text); at != text.npos; at = placeOf(before, text, at + 1)) {
            const auto rest = text.substr(at + before.size(), longestName);
            const auto end = rest.find_first_of(",)");
            const auto name = rest.substr(0, end);
            if (end != rest.npos
                && (before == "device=" || (rest[end] == ')' && containsCaseBlind(name, "dev"))))
                names.insert(name);
        }
    }
    return names;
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
    return !namesSecondDevice(name) && namesGivenAsDevices(user).contains(name);
}

} // namespace crosshatch
