#include "models/store/project_table.h"

#include "models/store/sqlite.h"
#include "models/store/trial_table.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

constexpr std::array markKinds{std::pair(std::string_view("address"), &ProjectMarks::addresses),
                               std::pair(std::string_view("commit"), &ProjectMarks::commits),
                               std::pair(std::string_view("folder"), &ProjectMarks::folders)};

} // namespace

std::vector<KnownProject> loadProjects(const Database& database)
{
    std::vector<KnownProject> projects;
    const auto named = [&](std::string_view name) -> KnownProject& {
        const auto found = std::ranges::find(projects, name, &KnownProject::name);
        return found != projects.end() ? *found
                                       : projects.emplace_back(KnownProject{std::string(name)});
    };
    Statement rows(database, "SELECT project, kind, value FROM project_marks ORDER BY rowid");
    while (rows.step()) {
        for (const auto& [kind, values] : markKinds) {
            if (kind == rows.bytes(1))
                (named(rows.bytes(0)).marks.*values).emplace_back(rows.bytes(2));
        }
    }
    for (const std::string& name :
         database.texts("SELECT project FROM runs UNION SELECT project FROM notes"))
        named(name);
    return projects;
}

bool addProjectMarks(const Database& database, const std::string& project,
                     const ProjectMarks& marks)
{
    const auto changesBefore = database.integer("SELECT total_changes()");
    Statement insert(database, "INSERT OR IGNORE INTO project_marks VALUES (?, ?, ?)");
    for (const auto& [kind, values] : markKinds) {
        for (const std::string& value : marks.*values)
            insert.with(project, kind, value).step();
    }
    return database.integer("SELECT total_changes()") > changesBefore;
}

void removeProjectMarks(const Database& database, const ProjectMarks& marks)
{
    Statement remove(database, "DELETE FROM project_marks WHERE kind = ? AND value = ?");
    for (const auto& [kind, values] : markKinds) {
        for (const std::string& value : marks.*values)
            remove.with(kind, value).step();
    }
}

void setRunProject(const Database& database, RunId run, const std::string& project,
                   ProjectBasis basis)
{
    Statement(database, "UPDATE runs SET project = ?, project_basis = ? WHERE id = ?")
        .with(project, std::int64_t{raw(basis)}, raw(run))
        .step();
    moveTrialsOfRun(database, raw(run), project);
}

void moveProjectMarks(const Database& database, const std::string& from, const std::string& to)
{
    Statement(database, "UPDATE OR REPLACE project_marks SET project = ? WHERE project = ?")
        .with(to, from)
        .step();
}

} // namespace crosshatch
