#pragma once

#include "importers/dialects/googletest/cpp/cpp_outline.h"
#include "models/domain/error.h"
#include "models/domain/source_tree.h"

namespace crosshatch::googletest {

/// The C++ files of some trees. Each is read once, and parsed only when that is asked for.
class CppProject {
public:
    struct Unit {
        std::shared_ptr<const SourceFile> file;
        /// The headers that it includes from its own folder, or from one of tests.
        std::vector<Unit*> includes;
        /// Its own and theirs.
        SkipMacros macros;
        std::optional<CppOutline> parsed;

        const CppOutline& outline();
        bool maySkip() const { return mentionsAny(file->text, macros); }
    };
    using Units = std::vector<Unit*>;

    explicit CppProject(SourceTrees trees) : m_trees(std::move(trees)) {}

    /// Null, with a warning, if it cannot be read.
    std::shared_ptr<const SourceFile> read(std::size_t tree, const std::string& path);
    Unit* load(std::size_t tree, const std::string& path);
    /// Those whose paths share the longest ending with one that a compiler wrote.
    Units filesLike(std::string_view path);
    /// For a report that names no source file.
    Units filesWithSuite(std::string_view suite, const std::stop_token& stop);
    /// The unit, all that it includes, and the sources that are named as those headers are.
    Units visibleFrom(Unit& unit);

    const SourceTrees& trees() const { return m_trees; }
    const std::vector<Diagnostic>& warnings() const { return m_warnings; }

private:
    using Place = std::pair<std::size_t, std::string>;

    const std::multimap<std::string, Place, std::less<>>& byFileName();
    Unit* header(const Place& from, std::string_view included);

    SourceTrees m_trees;
    std::map<Place, std::unique_ptr<Unit>> m_units;
    std::optional<std::multimap<std::string, Place, std::less<>>> m_byFileName;
    std::optional<std::map<std::string_view, Units>> m_bySuite;
    std::vector<Diagnostic> m_warnings;
    int m_includeDepth = 0;
};

} // namespace crosshatch::googletest
