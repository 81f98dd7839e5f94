#pragma once

#include "importers/dialects/pytest/reading/lists/table_writes.h"
#include "importers/python/project.h"
#include "models/domain/json_members.h"
#include "models/domain/skip_list.h"

namespace crosshatch {

/// A file that may hold lists. It is read and parsed only when a mechanism asks, and then once.
class ListFile {
public:
    ListFile(python::Project& project, std::size_t tree, const std::string& path,
             const std::stop_token& stop);

    const std::string& path() const { return m_path; }
    bool inRepository() const { return m_tree == 0; }
    /// Null if it cannot be read, which is warned of.
    const std::shared_ptr<const SourceFile>& source();

    /// For a quick look before it is parsed. Empty unless the file is of that language.
    std::string_view pythonText() { return textIfNamed(".py"); }
    std::string_view jsonText() { return textIfNamed(".json"); }

    /// Visits each node, or each write to a variable, if it is Python.
    void forEachSpot(const std::function<void(const python::Spot&)>& visit);
    void forEachWrite(const std::function<void(const TableWrite&)>& visit);
    /// Those of the outermost object, if it is JSON.
    const std::vector<JsonMember>& members();

private:
    std::string_view textIfNamed(std::string_view suffix);

    python::Project& m_project;
    std::size_t m_tree;
    const std::string& m_path;
    const std::stop_token& m_stop;
    std::optional<std::shared_ptr<const SourceFile>> m_source;
    std::optional<std::vector<JsonMember>> m_members;
};

/// Adds the lists and tables that some files of a tree declare. Only those that may hold one are
/// read.
void readLists(python::Project& project, std::size_t tree, const std::vector<std::string>& paths,
               SkipLists& found, const std::stop_token& stop);

} // namespace crosshatch
