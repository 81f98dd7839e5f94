#include "models/domain/text.h"
#include "models/patch/actions/chosen_sites.h"
#include "models/patch/actions/reach.h"
#include "models/suite/source_reader.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

/// The names of a class and of a function in it.
using TestName = std::pair<std::string, std::string>;

const Node* outermostFunctionOn(const NodePath& path)
{
    for (const Node* node : path) {
        if (undecorated(*node).type == "function_definition")
            return node;
    }
    return nullptr;
}

bool readsMarks(const Node& function)
{
    return std::ranges::any_of(
        split("iter_markers get_closest_marker own_markers .keywords", " "),
        [&](std::string_view word) { return contains(function.text, word); });
}

/// As `usefixtures` and `getfixturevalue` name a fixture, which the reader does not follow.
bool isNamedInString(const Node& module, std::string_view name)
{
    bool isNamed = false;
    forEachNode(module, [&](const Node& node) {
        isNamed = isNamed || (node.type == "string_content" && node.text == name);
    });
    return isNamed;
}

std::string_view nameDefinedBy(const Node& statement)
{
    return statement.type == "expression_statement" && !statement.children.empty()
               ? statement.children[0].textOf("left")
               : undecorated(statement).textOf("name");
}

/// By the source, since a run may hold only some of a file's tests. Empty if there is none.
std::string otherTestReaching(PatchContext& context, const Location& site, const Node& module,
                              const std::set<TestName>& freed)
{
    const auto holdsSite = [key = SiteKey(site)](const SkipSites& sites) {
        return std::ranges::any_of(sites, [&](auto& one) { return SiteKey(one.location) == key; });
    };
    const auto holdsCase = [&](const Parametrizer& cases) {
        return std::ranges::any_of(cases.choices, holdsSite, &Choice::sites);
    };
    std::vector<std::string> classes{""};
    forEachNode(module, [&](const Node& node) {
        if (node.type == "class_definition")
            classes.emplace_back(node.textOf("name"));
    });
    for (const std::string& name : classes) {
        const auto testClass = context.index->find({site.file->path, name}, context.stop).testClass;
        if (!testClass)
            continue;
        for (const TestFunction& function : testClass->functions) {
            if (function.name.starts_with("test") && !freed.contains({name, function.name})
                && (holdsSite(testClass->sites) || holdsSite(function.sites)
                    || std::ranges::any_of(function.pytestParametrizers, holdsCase)))
                return (name.empty() ? "" : name + ".") + function.name;
        }
    }
    return "";
}

bool liesInItsTests(PatchContext& context, const ChosenSite& chosen)
{
    const Location& site = chosen.site.location;
    return std::ranges::all_of(chosen.cells, [&](CellAddress at) {
        const Trace trace = traceCell(*context.index, context.matrix, at, context.stop);
        const Location* body = trace.test ? &trace.test->function->location : nullptr;
        return body && body->file->path == site.file->path && body->begin <= site.begin
               && site.end <= body->end;
    });
}

} // namespace

std::string whyShared(PatchContext& context, const ChosenSite& chosen)
{
    const Location& site = chosen.site.location;
    if (chosen.site.kind.is(SiteTrait::MayDoMore))
        return "is a helper that may do more than skip; change by hand the data that it reads";
    const SourceFile& file = *site.file;
    const bool isInConftest = afterLast(file.path, '/') == "conftest.py";
    const bool isCall = chosen.site.kind.is(SiteTrait::Call);
    if (isCall && otherLanguageOf(file.path) && !chosen.goesWhole
        && !liesInItsTests(context, chosen))
        return "lies in a fixture or a helper, which other tests may share; name it with --site";
    if (!file.path.ends_with(".py") || (!isCall && !chosen.site.kind.is(SiteTrait::OnCase)))
        return "";
    if (isInConftest)
        return "lies in a conftest.py, which all tests below it share";

    const NodePath path = context.syntax.pathTo(site);
    const Node* holder = outermostFunctionOn(path);
    if (holder ? !isCall && !contains(holder->text.substr(0, site.begin - holder->begin), "fixture")
               : isCall)
        return "";
    // Outside any function, it is in a list of cases that has a name.
    const Node& function = holder ? undecorated(*holder) : *path.back();
    const std::string name(holder ? function.textOf("name") : "a list of cases");
    std::set<TestName> freed;
    bool isTheirOwn = !chosen.cells.empty() || name.starts_with("test");
    bool isInTheirFile = true;
    for (const CellAddress at : chosen.cells) {
        const Trace trace = traceCell(*context.index, context.matrix, at, context.stop);
        if (!trace.test)
            continue;
        const Location& definition = trace.test->function->location;
        freed.emplace(trace.test->testClass->name, trace.test->function->name);
        isInTheirFile = isInTheirFile && definition.file->path == file.path;
        isTheirOwn = isTheirOwn && isInTheirFile && definition.begin <= site.begin
                     && site.end <= definition.end;
    }
    if (isTheirOwn)
        return "";
    if (name.starts_with("pytest_") || readsMarks(function))
        return "lies in " + name + ", which acts for the marks of any test";
    // Who names the site itself asks for all that it covers.
    if (chosen.goesWhole)
        return "";
    if (!isInTheirFile || isNamedInString(*path.front(), name)
        || context.isReexported(file, nameDefinedBy(*path.at(1))))
        return "lies in " + name + ", which other tests may share";
    const auto other = otherTestReaching(context, site, *path.front(), freed);
    return other.empty() ? "" : "lies in " + name + ", which " + other + " shares";
}

bool maySpareByName(PatchContext& context, const ChosenSite& chosen)
{
    const Location& site = chosen.site.location;
    if (chosen.goesWhole || !site.file->path.ends_with(".py")
        || afterLast(site.file->path, '/') == "conftest.py")
        return false;
    if (!chosen.site.kind.is(SiteTrait::Call))
        return isOwnMark(chosen.site);
    const Node* holder = outermostFunctionOn(context.syntax.pathTo(site));
    return holder && !undecorated(*holder).textOf("name").starts_with("pytest_")
           && !readsMarks(*holder);
}

void leaveOutShared(PatchContext& context, const ChosenSite& chosen)
{
    const auto place = chosen.site.location.place();
    context.sitesLeftOut += chosen.goesWhole ? 1 : 0;
    if (chosen.cells.empty())
        context.warnings.push_back({place, "left out: it " + chosen.sharing});
    const auto warning = "left out: its skip at " + place + " " + chosen.sharing;
    for (const CellAddress at : chosen.cells)
        context.warn(at, warning);
}

} // namespace crosshatch
