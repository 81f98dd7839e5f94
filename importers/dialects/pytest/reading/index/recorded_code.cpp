#include "importers/dialects/pytest/reading/index/recorded_code.h"

#include "importers/python/comprehensions.h"
#include "models/domain/recording.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The paths in a tree that may be the recorded one, the likeliest first.
std::vector<std::string> namesakesIn(python::Project& project, std::size_t tree,
                                     const std::string& path)
{
    std::vector<std::string> found;
    // A folder of installed packages lists few of its modules.
    if (path.ends_with(".py"))
        found.push_back(path);
    const auto ending = "/" + path;
    for (const std::string& file : project.filesOf(tree)) {
        if (file == path ? found.empty() : file.ends_with(ending))
            found.push_back(file);
    }
    for (auto tail = path; contains(tail, "/") && path.ends_with(".py");)
        found.push_back(tail.erase(0, tail.find('/') + 1));
    return found;
}

/// The nodes that start on a line, outermost first.
void addNodesOn(std::uint32_t line, const python::Node& parent,
                std::vector<const python::Node*>& found)
{
    for (const python::Node& node : python::expanded(parent).children) {
        if (node.line > line || node.lastLine < line)
            continue;
        if (node.line == line && node.type != "block" && node.type != "decorated_definition")
            found.push_back(&node);
        addNodesOn(line, node, found);
    }
}

bool speaksOfSkipping(const python::Node& node)
{
    const auto head = lowered(node.text.substr(0, node.text.find('(')));
    return contains(head, "skip") || contains(head, "fail") || contains(head, "mark.");
}

Location wholeLine(const std::shared_ptr<const SourceFile>& file, std::uint32_t line)
{
    const std::string_view text = file->text;
    std::size_t begin = 0;
    for (std::uint32_t at = 1; at < line && begin < text.size(); ++at)
        begin = std::min(text.find('\n', begin), text.size() - 1) + 1;
    const auto end = std::min(text.find('\n', begin), text.size());
    return {file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end), line, line};
}

const python::Module* moduleOf(python::Project& project, const SourceFile& file)
{
    for (std::size_t tree = 0; file.path.ends_with(".py") && tree < project.trees().size();
         ++tree) {
        const python::Module* module = project.load(tree, file.path);
        if (module && module->file->text == file.text)
            return module;
    }
    return nullptr;
}

} // namespace

FileThatRan findFileThatRan(python::Project& project, const std::string& path,
                            std::string_view digest)
{
    FileThatRan ran{FileThatRan::Match::Missing, std::make_shared<SourceFile>(SourceFile{path})};
    for (std::size_t tree = 0; tree < project.trees().size(); ++tree) {
        for (const std::string& namesake : namesakesIn(project, tree, path)) {
            const auto file = project.read(tree, namesake);
            if (file && digestOfSource(file->text) == digest)
                return {FileThatRan::Match::Same, file};
            if (file && namesake.size() >= path.size())
                ran.match = FileThatRan::Match::Different;
        }
    }
    project.warn({path, ran.match == FileThatRan::Match::Different
                            ? "differs from the file that ran, so its recorded lines are not used; "
                              "--rev names another revision"
                            : "ran, but is not among the sources; --source adds its folder"});
    return ran;
}

SkipSite siteOfCode(python::Project& project, const FileThatRan& ran, std::uint32_t line,
                    std::string_view kind, Effect effect)
{
    using enum SiteTrait;
    const Gate gate{effect, kind.starts_with("call") ? Stage::Body : Stage::Wrapper,
                    Condition::constant(Truth::Unknown)};
    const python::Module* module =
        ran.match == FileThatRan::Match::Same ? moduleOf(project, *ran.file) : nullptr;
    std::vector<const python::Node*> nodes;
    if (module)
        addNodesOn(line, module->syntax.root, nodes);
    if (nodes.empty())
        return {lastingKind(kind, {MayDoMore}), wholeLine(ran.file, line), gate};

    const auto isDecorator = [](const python::Node* node) { return node->type == "decorator"; };
    const auto isSkip = [](const python::Node* node) {
        return (node->type == "call" || node->type == "raise_statement") && speaksOfSkipping(*node);
    };
    const bool mayDecorate = kind.ends_with("decorator") || kind.ends_with("mark");
    auto found = mayDecorate ? std::ranges::find_if(nodes, isDecorator) : nodes.end();
    if (found == nodes.end())
        found = std::ranges::find_if(nodes, isSkip);
    const python::Node& node = found == nodes.end() ? *nodes.front() : **found;
    const SiteTrait trait = found == nodes.end() || !speaksOfSkipping(node) ? MayDoMore
                            : isDecorator(&node)                            ? Decorates
                            : kind.starts_with("call")                      ? Call
                                                                            : Mark;
    return {lastingKind(kind, {trait}), module->locate(node), gate};
}

int likenessOf(const SkipSite& read, const SkipSite& recorded)
{
    const Location& one = read.location;
    const Location& other = recorded.location;
    const bool isSameFile =
        one.file->path == other.file->path && one.file->inRepository == other.file->inRepository;
    const bool overlaps = read.kind.is(SiteTrait::File)
                          || (one.begin < other.end && other.begin < one.end)
                          || (isSameFile && read.kind.is(SiteTrait::InOperatorSet)
                              && python::isItemOfComprehension(one, other));
    if (!isSameFile || !overlaps || read.gate.effect == Effect::Omit)
        return 0;
    // One line may hold several sites, and one decorator may hold many lines of them.
    const bool isSameKind = read.kind.name == recorded.kind.name;
    if (one.line != other.line && !isSameKind)
        return 0;
    const bool skipsAlike =
        (read.gate.effect == Effect::Skip) == (recorded.gate.effect == Effect::Skip);
    return 1 + (one.line == other.line ? 4 : 0) + (skipsAlike ? 2 : 0) + (isSameKind ? 1 : 0);
}

} // namespace crosshatch
