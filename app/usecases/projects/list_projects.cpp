#include "app/usecases/projects/list_projects.h"

#include "models/store/note_table.h"
#include "models/store/project_table.h"
#include "models/store/store.h"

#include <algorithm>

namespace crosshatch {

std::vector<ProjectSummary> listProjects(const std::filesystem::path& storeFile)
{
    const Store store(storeFile);
    const auto consistent = store.snapshot();
    const auto runs = store.runs();
    std::vector<ProjectSummary> projects;
    for (const auto& [name, marks] : loadProjects(store.database())) {
        ProjectSummary project{
            name, static_cast<std::size_t>(std::ranges::count(runs, name, &RunInfo::project)),
            loadNotes(store.database(), name).size()};
        for (const std::string& address : marks.addresses)
            project.remotes.push_back(address.substr(address.starts_with('/') ? 1 : 0));
        for (const std::filesystem::path folder : marks.folders)
            project.checkouts.push_back(folder.filename() == ".git" ? folder.parent_path()
                                                                    : folder);
        projects.push_back(std::move(project));
    }
    std::ranges::sort(projects, {}, &ProjectSummary::name);
    return projects;
}

} // namespace crosshatch
