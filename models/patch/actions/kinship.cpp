#include "models/patch/actions/kinship.h"

#include "models/domain/text.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

bool isInPythonClass(const Target& target)
{
    return target.test && target.test->testClass->location
           && target.test->function->location.file->path.ends_with(".py");
}

/// Such a call asks about a class, or generates its cases in place.
bool leavesClassAlone(std::string_view callee)
{
    return callee == "super" || callee == "isinstance" || callee == "setattr" || callee == "getattr"
           || contains(callee, "instantiate");
}

bool hasWholeWord(std::string_view text, std::string_view word)
{
    const auto goesOn = [&](std::size_t at) {
        return at < text.size() && (isAlphanumeric(text[at]) || text[at] == '_');
    };
    for (auto at = placeOf(word, text); at != text.npos; at = placeOf(word, text, at + 1)) {
        if (!goesOn(at - 1) && !goesOn(at + word.size()))
            return true;
    }
    return false;
}

bool isUsedElsewhere(PatchContext& context, const SourceFilePtr& file, const std::string& name)
{
    return context.syntax.remembered(file, "users of " + name, [&] {
        const ModuleClasses& classes = ModuleClasses::of(file, context.syntax);
        auto names = classes.heirsOf(name);
        names.push_back(name);
        const auto usesAny = [&](const std::string* text) {
            return std::ranges::any_of(names, [&](auto& one) { return hasWholeWord(*text, one); });
        };
        return classes.isHandedOn(name)
               || std::ranges::any_of(context.importersOf(*file), usesAny, &Importer::second);
    });
}

} // namespace

const ModuleClasses& ModuleClasses::of(const SourceFilePtr& file, SyntaxTrees& syntax)
{
    return syntax.remembered(file, "classes", [&] {
        ModuleClasses classes;
        classes.read(syntax.rootOf(file), nullptr, false);
        return classes;
    });
}

std::string_view ModuleClasses::classNamedBy(const Node& code) const
{
    const auto path = code.type == "subscript" ? code.textOf("value") : code.text;
    const bool isNested = m_bases.contains(std::string(path.substr(0, path.find('.'))));
    return isNested ? afterLast(path, '.') : path;
}

void ModuleClasses::read(const Node& node, const Node* holder, bool isInFunction)
{
    if (node.type == "class_definition" && !isInFunction) {
        const std::string name(node.textOf("name"));
        auto& bases = m_bases[name];
        if (const Node* list = node.child("superclasses")) {
            for (const Node& base : list->children) {
                if (base.type != "keyword_argument" && base.text != "object")
                    m_heirs.emplace(bases.emplace_back(classNamedBy(base)), name);
            }
        }
        for (const Node& member : node.child("body")->children)
            m_definers.emplace(undecorated(member).textOf("name"), name);
        return read(*node.child("body"), &node, false);
    }
    const bool handsOn = python::isCollection(node)
                         || (node.type == "argument_list" && holder
                             && !leavesClassAlone(holder->textOf("function")));
    for (const Node& child : node.children) {
        const bool getsAlias = node.type == "assignment" && child.role == "right";
        if ((handsOn || getsAlias) && (child.type == "identifier" || child.type == "attribute"))
            m_handedOn.insert(classNamedBy(child));
        read(child, &node, isInFunction || node.type == "function_definition");
    }
}

std::set<std::string> ModuleClasses::withHeirs(const std::string& name) const
{
    std::set found{name};
    for (std::vector open{name}; !open.empty();) {
        const auto [first, last] = m_heirs.equal_range(open.back());
        open.pop_back();
        for (auto heir = first; heir != last; ++heir) {
            if (found.insert(heir->second).second)
                open.push_back(heir->second);
        }
    }
    return found;
}

std::set<std::string> ModuleClasses::outerBasesOf(const std::string& name) const
{
    std::set<std::string> outer;
    std::set seen{name};
    for (std::vector open{name}; !open.empty();) {
        const auto known = m_bases.find(open.back());
        if (known == m_bases.end())
            outer.insert(open.back());
        open.pop_back();
        if (known != m_bases.end())
            std::ranges::copy_if(known->second, std::back_inserter(open),
                                 [&](const std::string& base) { return seen.insert(base).second; });
    }
    return outer;
}

bool ModuleClasses::isCollected(const std::string& name) const
{
    return m_bases.contains(name)
           && (name.starts_with("Test")
               || std::ranges::any_of(outerBasesOf(name), [](const std::string& base) {
                      return contains(base, "Test");
                  }));
}

std::vector<std::string> ModuleClasses::collected() const
{
    std::vector<std::string> names;
    for (const auto& [name, bases] : m_bases) {
        if (isCollected(name))
            names.push_back(name);
    }
    return names;
}

std::vector<std::string> ModuleClasses::heirsOf(const std::string& name) const
{
    std::vector<std::string> heirs;
    std::ranges::copy_if(withHeirs(name), std::back_inserter(heirs),
                         [&](const std::string& one) { return one != name && isCollected(one); });
    return heirs;
}

std::vector<std::string> ModuleClasses::having(const std::string& test) const
{
    std::set<std::string> all;
    for (auto [definer, last] = m_definers.equal_range(test); definer != last; ++definer)
        all.merge(withHeirs(definer->second));
    std::erase_if(all, [&](const std::string& name) { return !isCollected(name); });
    return {all.begin(), all.end()};
}

bool ModuleClasses::isHandedOn(const std::string& name) const
{
    return std::ranges::any_of(withHeirs(name),
                               [&](const std::string& one) { return m_handedOn.contains(one); });
}

UnnamedKin unnamedKinOf(PatchContext& context, const Target& target)
{
    if (!isInPythonClass(target))
        return {};
    const GeneratedTest& test = *target.test;
    const TestFunction& function = *test.function;
    // What others make of such a class is the same test on another device.
    if (test.deviceGeneric && !function.inherited)
        return {};
    UnnamedKin kin;
    const std::string& name = test.testClass->name;
    if (!test.deviceGeneric
        && (name != target.nameForm.className
            || isUsedElsewhere(context, test.testClass->location->file, name)))
        kin.ofClass = function.name + " in the classes that are made from " + name;
    const std::string owner(classDefining(function, context.syntax));
    const auto isSharedClass = [&](const Node* node) {
        const std::string around(node->type == "class_definition" ? node->textOf("name") : "");
        return !around.empty() && around != name
               && isUsedElsewhere(context, function.location.file, around);
    };
    if (!function.copySuffix.empty()
        || std::ranges::any_of(context.syntax.pathTo(function.location), isSharedClass))
        kin.ofDef = function.name + " in the other classes that have it from " + owner;
    return kin;
}

const std::set<std::string>& filesSharing(PatchContext& context, const Location& collection)
{
    const SourceFilePtr& file = collection.file;
    const auto question = "files sharing " + std::to_string(collection.begin);
    return context.syntax.remembered(file, question, [&] {
        std::set<std::string_view> names;
        for (const Node& statement : context.syntax.rootOf(file).children) {
            if (statement.type != "expression_statement" || statement.children.empty())
                continue;
            bool isMadeFromIt =
                statement.begin <= collection.begin && collection.end <= statement.end();
            if (!names.empty())
                forEachNode(statement, [&](const Node& node) {
                    isMadeFromIt =
                        isMadeFromIt || (node.type == "identifier" && names.contains(node.text));
                });
            // It is assigned to the first name, or added to it as by `update`.
            if (isMadeFromIt)
                names.insert(split(statement.text, " .:=|+[(").front());
        }
        std::set<std::string> paths;
        for (const auto name : names) {
            paths.insert(file->path);
            paths.merge(context.filesImporting(*file, name));
        }
        return paths;
    });
}

bool isOnDef(const Target& target, const SourceFile& file, std::uint32_t at, SyntaxTrees& syntax)
{
    const Location& definition = target.test->function->location;
    if (definition.file->path != file.path)
        return false;
    const NodePath decorators = decoratorsAt(definition, syntax);
    const auto top = decorators.empty() ? definition.begin : decorators.front()->begin;
    return at >= lineStart(file.text, top) && at < definition.end;
}

void markKinship(PatchContext& context, Target& target)
{
    if (!isInPythonClass(target))
        return;
    const GeneratedTest& test = *target.test;
    const SourceFilePtr& file = test.testClass->location->file;
    const ModuleClasses& classes = ModuleClasses::of(file, context.syntax);
    const auto bases = classes.outerBasesOf(test.testClass->name);
    const auto saysSo = [](const std::string& base) { return contains(base, "TestCase"); };
    target.isTestCase =
        test.deviceGeneric
        || (!target.name.ends_with(']') && !bases.empty()
            && (std::ranges::any_of(bases, saysSo) || context.syntax.mentions(file, "self.assert")
                || context.syntax.mentions(file, "unittest")));
    const UnnamedKin kin = unnamedKinOf(context, target);
    target.classHasHeirs =
        !test.deviceGeneric
        && (!kin.ofClass.empty() || !classes.heirsOf(test.testClass->name).empty());
    target.sharesDef = target.classHasHeirs || test.function->inherited || !kin.ofDef.empty();
}

} // namespace crosshatch
