#include "importers/python/project.h"

#include "importers/python/vocabulary.h"
#include "models/domain/text.h"
#include "models/suite/unreadable_source.h"

#include <algorithm>

namespace crosshatch::python {
namespace {

constexpr int deepestLookUp = 48;
constexpr int mostReentries = 3;
constexpr std::int64_t stepsPerBudget = 5'000'000;

} // namespace

Location Module::locate(const Node& node) const
{
    const Location here = python::locate(node, file);
    return splice ? splice->original(here) : here;
}

bool Module::mentions(const std::string& text) const
{
    const auto [known, isNew] = mentioned.try_emplace(text);
    if (isNew)
        known->second = contains(file->text, text);
    return known->second;
}

std::string Module::dottedName() const
{
    auto stem = beforeLast(file->path, '.');
    if (afterLast(stem, '/') == "__init__")
        stem = beforeLast(stem, '/');
    return replaced(stem, '/', '.');
}

Project::Project(std::vector<std::shared_ptr<const SourceTree>> trees,
                 bool (*isTakenAsKnown)(std::string_view))
    : m_trees(std::move(trees)), m_isTakenAsKnown(isTakenAsKnown), m_stepsLeft(stepsPerBudget)
{
}

const std::vector<std::string>& Project::filesOf(std::size_t tree)
{
    auto found = m_files.find(tree);
    if (found == m_files.end())
        found = m_files.emplace(tree, m_trees[tree]->files()).first;
    return found->second;
}

std::shared_ptr<const SourceFile> Project::read(std::size_t tree, const std::string& path)
{
    throwIfStopped(m_stop);
    try {
        if (auto text = m_trees[tree]->read(path))
            return std::make_shared<SourceFile>(SourceFile{path, std::move(*text), tree == 0});
    } catch (const UnreadableSource&) {
        throw;
    } catch (const Error& error) {
        warn({"", error.what()});
    }
    return nullptr;
}

const Module* Project::load(std::size_t tree, const std::string& path)
{
    if (const auto known = m_modules.find({tree, path}); known != m_modules.end())
        return known->second.get();
    std::unique_ptr<Module> module;
    if (auto file = read(tree, path)) {
        auto splice = tree == 0 ? nullptr : patched(file);
        if (splice)
            file = std::make_shared<SourceFile>(SourceFile{path, splice->text()});
        module =
            std::make_unique<Module>(Module{this, tree, sharedParseOf(file), std::move(splice)});
        if (module->syntax.partial)
            warn({path, "read in part: some of it is not Python as we know it"});
    }
    return (m_modules[{tree, path}] = std::move(module)).get();
}

const Module& Project::adopt(const std::string& path, std::string text,
                             std::shared_ptr<const SplicedText> splice)
{
    const auto file = std::make_shared<SourceFile>(SourceFile{path, std::move(text)});
    const auto parsed = std::make_shared<ParsedFile>(ParsedFile{file, parse(file->text)});
    return *m_adopted.emplace_back(
        std::make_unique<Module>(Module{this, 0, parsed, std::move(splice)}));
}

const Module& Project::snippet(const std::string& code)
{
    const Module*& known = m_snippets[code];
    if (!known)
        known = &adopt("", code);
    return *known;
}

std::shared_ptr<const SplicedText>
Project::patched(const std::shared_ptr<const SourceFile>& upstream)
{
    if (!m_patches) {
        decltype(m_patches)::value_type patches;
        for (const std::string& path : filesOf(0)) {
            const auto patch = isPatchFile(path) ? read(0, path) : nullptr;
            for (const PatchedPath& changes : patch ? readPatch(patch->text) : readPatch(""))
                patches.emplace(changes.path, std::pair(patch, changes));
        }
        m_patches = std::move(patches);
    }
    std::shared_ptr<const SplicedText> result;
    for (auto [at, end] = m_patches->equal_range(upstream->path); at != end; ++at) {
        const auto& [patch, changes] = at->second;
        auto laid = result ? std::nullopt : layPatch(patch, changes, upstream);
        if (laid)
            result = std::make_shared<SplicedText>(std::move(laid->result));
        else
            warn({patch->path, "is not laid over " + upstream->path
                                   + (result ? ", which another patch changes"
                                             : ", which is not the version that it was made for")});
    }
    return result;
}

void Project::warn(Diagnostic warning)
{
    if (std::ranges::count(m_warnings, warning) == 0)
        m_warnings.push_back(std::move(warning));
}

const Module* Project::import(const std::string& dottedName, const Module& importer)
{
    if (dottedName.empty() || askVocabularies<&PythonVocabulary::isNeverRead>(dottedName))
        return nullptr;
    if (askVocabularies<&PythonVocabulary::isReadOnlyByItself>(dottedName)
        && !importer.file->path.starts_with(dottedName.substr(0, dottedName.find('.')) + "/"))
        return nullptr;
    if (const auto known = m_imports.find({&importer, dottedName}); known != m_imports.end())
        return known->second;

    const auto stem = replaced(dottedName, '.', '/');
    const Module* found = nullptr;
    for (auto folder = beforeLast(importer.file->path, '/'); !found && !folder.empty();
         folder = beforeLast(folder, '/'))
        found = loadPackageOrFile(importer.tree, std::string(folder) + "/" + stem);
    for (std::size_t tree = 0; tree < m_trees.size(); ++tree) {
        for (const char* root : {"", "test/", "tests/", "src/"})
            found = found ? found : loadPackageOrFile(tree, root + stem);
    }
    // A file with a finder of its own points such a name at its neighbour.
    if (const auto folder = beforeLast(importer.file->path, '/');
        !found && contains(stem, "/") && importer.mentions("sys.meta_path"))
        found = load(importer.tree, std::string(folder) + (folder.empty() ? "" : "/")
                                        + std::string(afterLast(stem, '/')) + ".py");
    return m_imports[{&importer, dottedName}] = found;
}

const Bindings& Project::bindingsOf(const Node& block)
{
    auto found = m_bindings.find(&block);
    if (found == m_bindings.end())
        found = m_bindings.emplace(&block, collectBindings(block)).first;
    return found->second;
}

void Project::renewBudget(std::stop_token stop)
{
    m_stop = std::move(stop);
    m_stepsLeft = stepsPerBudget;
}

const Module* Project::loadPackageOrFile(std::size_t tree, const std::string& stem)
{
    const Module* package = load(tree, stem + "/__init__.py");
    return package ? package : load(tree, stem + ".py");
}

Descent::Descent(const Module& module) : m_project(*module.project)
{
    m_refused = ++m_project.m_depth > deepestLookUp || --m_project.m_stepsLeft < 0;
    if (m_project.m_stepsLeft == -1) {
        --m_project.m_stepsLeft;
        m_project.warn(
            {module.file->path, "read in part: its definitions are too entangled to follow"});
    }
}

Descent::Descent(const Module& module, const Node& function) : Descent(module)
{
    m_refused = m_refused || std::ranges::count(m_project.m_entered, &function) >= mostReentries;
    m_project.m_entered.push_back(&function);
    m_hasEntered = true;
}

Descent::~Descent()
{
    --m_project.m_depth;
    if (m_hasEntered)
        m_project.m_entered.pop_back();
    // Also after an error, which leaves a search unfinished.
    if (m_project.m_depth == 0)
        m_project.starsAsked.clear();
}

} // namespace crosshatch::python
