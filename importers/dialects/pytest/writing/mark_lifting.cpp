#include "importers/dialects/pytest/reading/mark_readers.h"
#include "importers/dialects/pytest/writing/term_writer.h"
#include "models/domain/text.h"
#include "models/patch/narrowing.h"
#include "models/patch/python/top_level.h"
#include "models/patch/text/lines.h"
#include "models/triage/causes/causes.h"

#include <algorithm>

// The last way to free a case from a project's own mark, as when a helper makes that from data
// which other tests share: a fixture of the test's module takes the marks off that case alone.
namespace crosshatch {
namespace {

using python::Node;

/// Only a fixture that tests ask for runs after one that a module uses by itself.
bool isReadByAskedFixture(const OwnMark& mark, SyntaxTrees& syntax)
{
    if (!mark.actsAt
        || !(syntax.mentions(mark.actsAt->file, "iter_markers")
             || syntax.mentions(mark.actsAt->file, "get_closest_marker")))
        return false;
    const NodePath path = syntax.pathTo(*mark.actsAt);
    // It is null for a helper that a fixture hands its `request` to.
    const Node* fixture = fixtureDecorator(*path.at(1));
    const auto sets = [&](const char* option) {
        return fixture && keywordArgument(fixture->children[0], option);
    };
    return takesParameter(undecorated(*path[1]), "request") && !sets("autouse") && !sets("scope");
}

/// Those with the site's effect. Empty if the site may be of one that cannot be lifted.
std::set<std::string> marksToLift(const ModuleOutline& module, const SkipSite& site,
                                  SyntaxTrees& syntax)
{
    std::set<std::string> names;
    for (const auto& [name, mark] : module.marks ? *module.marks : OwnMarks()) {
        if (mark.effect != site.gate.effect)
            continue;
        if (isReadByAskedFixture(mark, syntax))
            names.insert(name);
        else if (!mark.reason.hasText() || mark.reason.pieces() == site.gate.reason.pieces())
            return {};
    }
    return names;
}

/// The list of cases in the fixture of that name, if an earlier patch has written it.
const Node* liftedCases(const SourceFilePtr& file, const std::string& name, SyntaxTrees& syntax)
{
    const Node* cases = nullptr;
    for (const Node& statement : syntax.rootOf(file).children) {
        if (undecorated(statement).textOf("name") != name)
            continue;
        forEachNode(statement, [&](const Node& node) {
            if (node.type == "assignment" && node.textOf("left") == "cases")
                cases = node.child("right");
        });
    }
    return cases && python::isCollection(*cases) ? cases : nullptr;
}

Listing liftingFixture(const std::string& name, std::set<std::string> cases,
                       const std::set<std::string>& marks, TermWriter& terms)
{
    const SourceFilePtr& file = terms.module()->file;
    const auto step = indentStep(file->text);
    Term isLifted{"mark.name"};
    for (const std::string& mark : marks)
        isLifted.values.push_back(terms.python().string(mark));
    const auto head = "\n@" + terms.imported("pytest") + ".fixture(autouse=True)\ndef " + name
                      + "(request, monkeypatch):\n" + step;
    const auto lifting = "if request.node.nodeid.partition(" + terms.python().string("::")
                         + ")[2] in cases:\n" + step + "for node in request.node.listchain():\n"
                         + step + step + "kept = [mark for mark in node.own_markers if "
                         + isLifted.negated() + "]\n" + step + step + "monkeypatch.setattr(node, "
                         + terms.python().string("own_markers") + ", kept)";
    return {std::move(cases), [=, &syntax = terms.syntax()](const std::set<std::string>& all) {
                const auto list = "cases = [\n" + step + joined(all, ",\n" + step) + ",\n]\n";
                return appendToModule(file, head + indented(list + lifting, step), syntax);
            }};
}

std::vector<Draft> liftMarks(const Freeing& freeing, SyntaxTrees& syntax)
{
    if (!isOwnMark(freeing.site) || !appliedCode(freeing, syntax))
        return {};
    const auto& module = freeing.freed.front().test->testClass->module;
    const auto isToldApart = [&](const Target& target) {
        return target.test->testClass->module->file == module->file
               && std::ranges::count(freeing.kept, target.nodeId, &Target::nodeId) == 0;
    };
    const auto marks = marksToLift(*module, freeing.site, syntax);
    if (marks.empty() || module->file->path != freeing.site.location.file->path
        || !std::ranges::all_of(freeing.freed, isToldApart))
        return {};
    Draft draft = markOf(freeing);
    TermWriter terms(module, static_cast<std::uint32_t>(module->file->text.size()), draft, syntax);
    std::set<std::string> cases;
    for (const Target& target : freeing.freed)
        cases.insert(terms.python().string(target.nodeId.substr(target.nodeId.find("::") + 2)));
    const auto name = "lift_" + joined(marks, "_and_");
    if (const Node* listed = liftedCases(module->file, name, syntax)) {
        for (const std::string& one : cases)
            draft.additions.push_back({locate(*listed, module->file), one});
    } else if (syntax.mentions(module->file, "def " + name + "(")) {
        return {};
    } else {
        draft.listings.push_back(liftingFixture(name, std::move(cases), marks, terms));
    }
    draft.hasRunTimeCondition = draft.asksForTest = draft.asksForClass = true;
    draft.caution = "a fixture lifts the marks from the freed cases, since other tests share "
                    + freeing.site.location.place()
                    + " or what it reads; change that once they all pass";
    return {draft};
}

} // namespace

extern const Narrowing markLifting{liftMarks, Narrowing::Rank::LastResort};

} // namespace crosshatch
