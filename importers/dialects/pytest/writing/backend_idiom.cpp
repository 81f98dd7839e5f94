#include "importers/dialects/pytest/writing/backend_idiom.h"

#include "importers/python/values/backend_checks.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

/// The backends that a call is given, one by one or in one collection. Empty if it is given more.
std::vector<std::string> backendsGivenTo(const Node& call)
{
    const Node* list = call.type == "call" ? call.child("arguments") : nullptr;
    if (list && list->children.size() == 1 && python::isCollection(list->children[0]))
        list = list->children.data();
    std::vector<std::string> backends;
    for (const Node& given : list ? std::span(list->children) : std::span<const Node>()) {
        if (given.type == "keyword_argument" && contains(given.textOf("name"), "reason"))
            continue;
        if (!isBackendWord(backends.emplace_back(python::plainString(given).value_or(""))))
            return {};
    }
    return backends;
}

/// Whether a site within that code skips on the first of those backends, and on no unnamed one.
bool skipsOnlyOn(const std::vector<std::string>& backends, const Node& code,
                 const std::vector<SkipSite>& sites)
{
    const auto& word = backends.front();
    const std::string named = word == "gpu" || word == "hip" ? "cuda" : std::string(deviceOf(word));
    const std::string other = std::ranges::count(backends, "cpu") > 0 ? "elsewhere" : "cpu";
    const auto first = std::ranges::lower_bound(sites, code.begin, {},
                                                [](auto& site) { return site.location.begin; });
    if (first == sites.end() || first->location.begin >= code.end())
        return false;
    const Gate& gate = first->gate;
    return gate.effect == Effect::Skip && gate.stage != Stage::OwnMark
           && gate.condition.evaluate({{fact::moduleDevice, named}}) != Truth::No
           && gate.condition.evaluate({{fact::moduleDevice, other}}) == Truth::No;
}

BackendIdiom learnIdiom(const SourceFilePtr& file, const StyleContext& context)
{
    BackendIdiom idiom;
    forEachNode(context.syntax.rootOf(file), [&](const Node& node) {
        const bool isDecorator = node.type == "decorator" && !node.children.empty();
        std::string& learned = isDecorator ? idiom.decorator : idiom.question;
        if (!learned.empty() || (!isDecorator && node.type != "if_statement"))
            return;
        const Node& call = isDecorator ? node.children[0] : *node.child("condition");
        const auto backends = backendsGivenTo(call);
        const auto callee = call.textOf("function");
        if (backends.empty()
            || !context.syntax.isBoundAt(file, callee.substr(0, callee.find('.')), node.begin)
            || !skipsOnlyOn(backends, isDecorator ? node : *node.child("consequence"),
                            context.sitesIn(file)))
            return;
        const bool takesList = python::isCollection(call.child("arguments")->children[0]);
        if (!isDecorator)
            idiom.asksWithList = takesList;
        if (!isDecorator || !takesList)
            learned = callee;
    });
    return idiom;
}

/// A hook and an automatic fixture read the marks of every test, another fixture only of its own.
bool isReadFor(const Target& target, const OwnMark& mark, SyntaxTrees& syntax)
{
    if (!mark.actsAt)
        return true;
    const SourceFilePtr& reader = mark.actsAt->file;
    const Node& test = syntax.nodeAt(target.test->function->location);
    const auto holder = undecorated(*syntax.pathTo(*mark.actsAt).at(1)).textOf("name");
    return holder.starts_with("pytest_")
           || contains(syntax.pathTo(*mark.actsAt).at(1)->text, "autouse")
           || std::ranges::any_of(test.child("parameters")->children, [&](const Node& parameter) {
                  return syntax.mentions(reader, "def " + std::string(parameter.text) + "(");
              });
}

std::size_t usesOf(const std::string& mark, const SourceFilePtr& file, SyntaxTrees& syntax)
{
    return syntax.remembered(file, "uses of " + mark, [&] {
        std::size_t count = 0;
        for (auto at = file->text.find(mark); at != std::string::npos;
             at = file->text.find(mark, at + 1))
            ++count;
        return count;
    });
}

} // namespace

std::string BackendIdiom::condition(const std::string& quotedBackend) const
{
    if (question.empty())
        return "";
    return question + (asksWithList ? "([" + quotedBackend + "])" : "(" + quotedBackend + ")");
}

const BackendIdiom& backendIdiomOf(const SourceFilePtr& file, const StyleContext& context)
{
    return context.syntax.remembered(file, "backend idiom",
                                     [&] { return learnIdiom(file, context); });
}

std::optional<BackendMark> backendMarkFor(const Target& target, const ModuleOutline& module,
                                          SyntaxTrees& syntax)
{
    const auto& parameter = target.nameForm.parameter;
    const std::string backend(parameter ? parameter.name : backendOf(target.column));
    if (!module.marks || (parameter ? !contains(target.name, backend) : !isKnownBackend(backend)))
        return std::nullopt;
    std::optional<BackendMark> best;
    for (const auto& [name, mark] : *module.marks) {
        // A mark that asks about the machine would take the test's other cases with it.
        if (mark.effect != target.effect || mark.names != OwnMark::Names::Targets
            || (mark.actsAt && mark.namesCases != bool(parameter))
            || !isReadFor(target, mark, syntax)
            || (best
                && usesOf(name, module.file, syntax) <= usesOf(best->name, module.file, syntax)))
            continue;
        const auto reads = [&, &reader = mark.actsAt](const char* key) {
            return syntax.mentions(reader->file, key);
        };
        best = {name, backend, !mark.actsAt || reads("\"reason\"") || reads("'reason'")};
    }
    return best;
}

} // namespace crosshatch
