#include "importers/dialects/pytest/reading/lists/list_file.h"

#include "importers/dialects/pytest/reading/mechanism.h"

namespace crosshatch {

ListFile::ListFile(python::Project& project, std::size_t tree, const std::string& path,
                   const std::stop_token& stop)
    : m_project(project), m_tree(tree), m_path(path), m_stop(stop)
{
}

const std::shared_ptr<const SourceFile>& ListFile::source()
{
    if (m_source)
        return *m_source;
    m_project.renewBudget(m_stop);
    auto& file = m_source.emplace(m_project.read(m_tree, m_path));
    if (file && (file->text.starts_with("\xFF\xFE") || file->text.starts_with("\xFE\xFF"))) {
        m_project.warn({m_path, "not read: it is UTF-16, which Python would not load either"});
        file = nullptr;
    }
    return file;
}

std::string_view ListFile::textIfNamed(std::string_view suffix)
{
    return m_path.ends_with(suffix) && source() ? source()->text : std::string_view();
}

void ListFile::forEachSpot(const std::function<void(const python::Spot&)>& visit)
{
    if (const auto* module = pythonText().empty() ? nullptr : m_project.load(m_tree, m_path))
        walk(rootOf(*module), visit);
}

void ListFile::forEachWrite(const std::function<void(const TableWrite&)>& visit)
{
    forEachSpot([&](const python::Spot& spot) {
        if (const auto write = tableWriteAt(spot))
            visit(*write);
    });
}

const std::vector<JsonMember>& ListFile::members()
{
    if (!m_members)
        m_members = jsonMembers(jsonText());
    return *m_members;
}

void readLists(python::Project& project, std::size_t tree, const std::vector<std::string>& paths,
               SkipLists& found, const std::stop_token& stop)
{
    for (const std::string& path : paths) {
        ListFile file(project, tree, path, stop);
        for (const auto readList : hooks<&Mechanism::readList>())
            readList(file, found);
    }
}

} // namespace crosshatch
