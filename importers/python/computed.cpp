#include "importers/python/computed.h"

#include <array>

namespace crosshatch::python {
namespace {

constexpr std::array<std::string_view, 12> placeholders{"_0", "_1", "_2", "_3", "_4",  "_5",
                                                        "_6", "_7", "_8", "_9", "_10", "_11"};

} // namespace

Expr computed(const Expr& source, const std::string& code, const std::vector<Expr>& values)
{
    const Module& module = source.module().project->snippet(code);
    const auto& statements = module.syntax.root.children;
    if (module.syntax.partial || statements.empty() || statements[0].children.empty()
        || values.size() > placeholders.size())
        return {};
    auto scope = std::make_shared<Scope>(Scope{&module});
    scope->computedAt = source.location();
    for (std::size_t at = 0; at < values.size(); ++at)
        scope->parameters[placeholders[at]] = values[at];
    return {&statements[0].children[0], std::move(scope)};
}

Expr computedTuple(const Expr& source, const std::vector<Expr>& values)
{
    std::string code = "(";
    for (std::size_t at = 0; at < values.size(); ++at)
        code += "_" + std::to_string(at) + ",";
    return computed(source, code + ")", values);
}

bool isComputed(const Expr& expr)
{
    return expr && expr.scope->computedAt;
}

Expr withoutPlaceholder(const Expr& expr)
{
    if (!isComputed(expr))
        return expr;
    const auto found = expr.scope->parameters.find(expr.node->text);
    return found == expr.scope->parameters.end() || !found->second ? expr : found->second;
}

} // namespace crosshatch::python
