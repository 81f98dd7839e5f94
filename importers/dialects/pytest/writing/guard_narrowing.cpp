#include "importers/dialects/pytest/writing/case_exclusion.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/patch/narrowing.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

// Puts a call that skips under a condition that spares the freed cases by their names.
namespace crosshatch {
namespace {

using python::Node;

/// One that runs anew for each test, and so can ask which that is.
bool isFixtureOfEachTest(const NodePath& decorators)
{
    return std::ranges::any_of(decorators, [](const Node* decorator) {
        const Node& applied = decorator->children[0];
        const Node* scope = keywordArgument(applied, "scope");
        return afterLast(applied.type == "call" ? applied.textOf("function") : applied.text, '.')
                   == "fixture"
               && (!scope || python::plainString(*scope->child("value")) == "function");
    });
}

/// As noneOfCases(), for a fixture. A node id starts at pytest's root, which is no deeper than the
/// fixture.
std::string noNodeIdOf(const Freeing& freeing, TestBody& body)
{
    const auto folder = std::string(beforeLast(freeing.site.location.file->path, '/')) + "/";
    std::set<std::string> endings;
    for (const Target& target : freeing.freed) {
        if (std::ranges::count(freeing.kept, target.nodeId, &Target::nodeId) > 0)
            return "";
        const std::string& path = target.test->testClass->module->file->path;
        endings.insert(
            body.terms().python().string(path.substr(path.starts_with(folder) ? folder.size() : 0)
                                         + target.nodeId.substr(target.nodeId.find("::"))));
    }
    Draft& draft = body.terms().draft();
    draft.hasRunTimeCondition = draft.asksForTest = draft.asksForClass = true;
    const auto step = indentStep(freeing.site.location.file->text);
    const auto all = endings.size() == 1 ? *endings.begin()
                                         : "(\n" + step + joined(endings, ",\n" + step) + ",\n)";
    return "not " + body.request() + ".node.nodeid.endswith(\n" + step + indented(all, step)
           + "\n)";
}

std::vector<Draft> guardCall(const Freeing& freeing, SyntaxTrees& syntax)
{
    if (!appliedCode(freeing, syntax) || !freeing.site.kind.is(SiteTrait::Call))
        return {};
    const Location& place = freeing.site.location;
    const GeneratedTest& test = *freeing.freed.front().test;
    NodePath path = syntax.pathTo(place);
    while (path.size() > 2 && path.end()[-2]->type != "block")
        path.pop_back();
    const auto function = std::ranges::find(path, "function_definition", &Node::type);
    auto module = moduleHolding(place, test);
    if (!module && freeing.isShared)
        module = std::make_shared<ModuleOutline>(ModuleOutline{place.file});
    if (function == path.end() || !module || !startsLine(place.file->text, path.back()->begin)
        || contains(path.back()->text, "importorskip"))
        return {};

    Draft draft;
    TestBody body(module, **function, draft, syntax);
    std::string exclusion;
    if (isFixtureOfEachTest(decoratorsAt(locate(**function, place.file), syntax)))
        exclusion = noNodeIdOf(freeing, body);
    // Any other `self` may be no test case.
    else if (!freeing.isShared || contains((*function)->text, "self.skipTest("))
        exclusion = noneOfCases(targetsOn(freeing.freed, std::nullopt), freeing, body,
                                (*function)->begin == test.function->location.begin);
    if (exclusion.empty())
        return {};
    const Node& statement = *path.back();
    const Node& holder = *path.end()[-3];
    if (holder.type == "if_statement" && !holder.child("alternative")
        && path.end()[-2]->children.size() == 1 && !contains(holder.textOf("condition"), ":=")) {
        const Node& condition = *holder.child("condition");
        draft.edits.push_back(
            replacement(locate(condition, place.file),
                        operandText(condition) + " and "
                            + indented(exclusion, indentAt(place.file->text, holder.begin))));
        // So that the site counts as edited.
        draft.edits.push_back(replacement(place, dedented(place.text(), "")));
    } else {
        const auto indent = indentAt(place.file->text, statement.begin);
        auto code = body.guarded({Term::holding(exclusion)}, dedented(statement.text, indent));
        code.pop_back();
        draft.edits.push_back(replacement(locate(statement, place.file), indented(code, indent)));
    }
    return {draft};
}

} // namespace

extern const Narrowing guardNarrowing{guardCall, Narrowing::Rank::LastResort};

} // namespace crosshatch
