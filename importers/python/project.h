#pragma once

#include "importers/python/bindings.h"
#include "importers/python/shared_parse.h"
#include "importers/python/spliced_text.h"
#include "models/domain/error.h"
#include "models/domain/module_outline.h"
#include "models/domain/source_tree.h"

#include <set>
#include <unordered_map>

namespace crosshatch::python {

class Project;

struct Module {
    Project* project = nullptr;
    /// Which of the project's trees holds it.
    std::size_t tree = 0;
    std::shared_ptr<const ParsedFile> parsed;
    /// If it was put together from a patch: where its lines came from.
    std::shared_ptr<const SplicedText> splice;
    const std::shared_ptr<const SourceFile>& file = parsed->file;
    const Syntax& syntax = parsed->syntax;
    /// Made when they are first needed.
    mutable std::shared_ptr<const ModuleOutline> outline;
    mutable std::shared_ptr<const OwnMarks> marks;
    mutable std::optional<std::set<std::string_view>> namesGivenAsDevices;
    mutable std::map<std::string, bool> mentioned;

    Location locate(const Node& node) const;
    /// Each text is searched for once.
    bool mentions(const std::string& text) const;
    /// "a.b" for a/b.py and for a/b/__init__.py.
    std::string dottedName() const;
};

/// The Python files of some source trees, each parsed once, when it is first needed.
class Project {
public:
    /// The first tree is the repository. Names for which `isTakenAsKnown` holds are not followed
    /// to their definitions.
    Project(std::vector<std::shared_ptr<const SourceTree>> trees,
            bool (*isTakenAsKnown)(std::string_view dottedName));
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;

    const std::vector<std::shared_ptr<const SourceTree>>& trees() const { return m_trees; }
    bool takesAsKnown(std::string_view dottedName) const { return m_isTakenAsKnown(dottedName); }

    /// The files of a tree, listed once.
    const std::vector<std::string>& filesOf(std::size_t tree);
    /// Null if there is no such file, or if it cannot be read, which is warned of.
    std::shared_ptr<const SourceFile> read(std::size_t tree, const std::string& path);
    /// Null likewise. A file outside the repository is read as the repository's patches leave it.
    const Module* load(std::size_t tree, const std::string& path);
    /// A module that is no file, but imports as one at `path` would.
    const Module& adopt(const std::string& path, std::string text,
                        std::shared_ptr<const SplicedText> splice = nullptr);
    /// The module of an expression that was put together here.
    const Module& snippet(const std::string& code);
    /// Looks where a test runner's import path would: around the importer, then in each tree.
    const Module* import(const std::string& dottedName, const Module& importer);
    const Bindings& bindingsOf(const Node& block);

    /// Files that could be read only in part, or not at all.
    const std::vector<Diagnostic>& warnings() const { return m_warnings; }
    void warn(Diagnostic warning);

    /// The names that the current search through star imports has asked each module for, in vain so
    /// far. Modules may import all of one another.
    std::set<std::pair<const Module*, std::string>> starsAsked;

    /// Allows a fresh amount of work to the Descents that follow. Each question must call this, or
    /// it is stopped by the token of the one before.
    void renewBudget(std::stop_token stop);

private:
    friend class Descent;

    const Module* loadPackageOrFile(std::size_t tree, const std::string& stem);
    std::shared_ptr<const SplicedText> patched(const std::shared_ptr<const SourceFile>& upstream);

    std::vector<std::shared_ptr<const SourceTree>> m_trees;
    bool (*m_isTakenAsKnown)(std::string_view);
    std::map<std::pair<std::size_t, std::string>, std::unique_ptr<Module>> m_modules;
    std::vector<std::unique_ptr<Module>> m_adopted;
    std::map<std::string, const Module*> m_snippets;
    std::map<std::size_t, std::vector<std::string>> m_files;
    /// The repository's patches, by the path that they change.
    std::optional<
        std::multimap<std::string, std::pair<std::shared_ptr<const SourceFile>, PatchedPath>>>
        m_patches;
    std::map<std::pair<const Module*, std::string>, const Module*> m_imports;
    std::unordered_map<const Node*, Bindings> m_bindings;
    std::vector<Diagnostic> m_warnings;
    std::stop_token m_stop;
    int m_depth = 0;
    /// The functions that Descents are in.
    std::vector<const Node*> m_entered;
    std::int64_t m_stepsLeft = 0;
};

/// One step of following the code. It is refused where definitions refer to each other without
/// end, which then count as unread.
class Descent {
public:
    explicit Descent(const Module& module);
    /// Into a function, which is refused much sooner if it calls itself.
    Descent(const Module& module, const Node& function);
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
    ~Descent();

    bool refused() const { return m_refused; }

private:
    Project& m_project;
    bool m_refused;
    bool m_hasEntered = false;
};

} // namespace crosshatch::python
