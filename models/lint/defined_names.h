#pragma once

#include "models/domain/source_tree.h"

#include <map>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// The tests, classes and files that all the Python of some trees has. It goes by the starts of
/// lines and parses nothing, so it may know a name too many, but never one too few.
class DefinedNames {
public:
    DefinedNames(const SourceTrees& trees, const std::stop_token& stop);

    /// A test that a run has, however it was made.
    void addReported(std::string_view className, std::string_view name);

    bool hasFunction(std::string_view name) const { return m_functions.contains(name); }
    bool hasClass(std::string_view name) const { return m_classes.contains(name); }
    /// Whether a file's path is that one, or ends in it, or the other way round.
    bool hasFile(std::string_view path) const;
    /// A function's name is in it, or it is the start of one, in any letter case.
    bool mayGenerate(std::string_view name) const;
    /// The classes that one of that name may be, or be made from by adding a prefix or a suffix.
    std::vector<std::string_view> classesBehind(std::string_view name) const;

    // Whether there may be tests there that no `def` shows: they are made as a file is imported, or
    // come from a module or a base class that the sources lack.
    bool classMayHideTests(std::string_view name) const;
    /// For all files of that testFileStem(). True if there is none.
    bool fileMayHideTests(std::string_view path) const;
    /// A hook changes how pytest spells parameters.
    bool respellsParameters() const { return m_respellsParameters; }

private:
    struct File {
        std::string path;
        bool makesTests = false;
        bool inRepository = false;
        /// By the last part of its name, each test module that it imports, with the classes asked
        /// for.
        std::map<std::string, std::vector<std::string>> imports;
    };

    struct Class {
        std::string path;
        std::vector<std::string> bases;
    };

    void readFile(const std::string& path, bool inRepository, std::string_view text);
    void readLine(std::string_view rest, File& file);
    bool lacksImport(const File& importer, const std::string& module,
                     const std::vector<std::string>& classes) const;
    void addTest(std::string_view name);
    bool stemMayHideTests(const std::string& stem, std::set<std::string>& seen) const;
    bool lacksBase(std::string_view name, std::set<std::string_view>& seen) const;

    using Names = std::set<std::string, std::less<>>;
    Names m_functions;
    /// In lower case, and also from each later "test" in them on.
    Names m_tests;
    Names m_reported;
    Names m_reportedClasses;
    std::multimap<std::string, Class, std::less<>> m_classes;
    std::multimap<std::string, File, std::less<>> m_filesByStem;
    bool m_respellsParameters = false;
};

} // namespace crosshatch
