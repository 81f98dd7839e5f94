#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/projects/list_projects.h"
#include "app/usecases/runs/edit_runs.h"
#include "models/domain/text.h"

#include <ostream>

namespace crosshatch {
namespace {

struct ProjectEdit {
    std::string project;
    std::string newName;
    std::vector<std::string> runs;
};

std::vector<JsonObject> objectsWith(std::string_view key, const std::vector<std::string>& texts)
{
    std::vector<JsonObject> objects;
    for (const std::string& text : texts)
        objects.emplace_back().add(key, text);
    return objects;
}

ExitStatus projectsCommand(const Options& options, const Console& console)
{
    Table table(options.format, console.out, {"project", "runs", "notes", "remotes", "checkouts"});
    for (const auto& [name, runs, notes, remotes, checkouts] : listProjects(storeOf(options))) {
        table.add({name, std::to_string(runs), std::to_string(notes), joined(remotes, ", "),
                   joined(checkouts, ", ")});
        if (options.format == Format::JsonLines) {
            JsonObject line;
            line.add("project", name).add("runs", runs).add("notes", notes);
            line.add("remotes", objectsWith("address", remotes));
            console.out << line.add("checkouts", objectsWith("folder", checkouts)).text() << '\n';
        }
    }
    table.finish();
    return ExitStatus::Done;
}

ExitStatus setProjectCommand(const ProjectEdit& edit, const Options& options,
                             const Console& console)
{
    const auto notes = setProjectOfRuns(storeOf(options), edit.runs, edit.project);
    console.out << printable(edit.project + " now has " + joined(edit.runs, ", ") + ", and gained "
                             + counted(notes, "note"))
                << '\n';
    return ExitStatus::Done;
}

ExitStatus renameProjectCommand(const ProjectEdit& edit, const Options& options,
                                const Console& console)
{
    const auto done = renameProject(storeOf(options), edit.project, edit.newName);
    const std::string verb = done == NameEdit::Merged ? " was merged into " : " is now ";
    console.out << printable(edit.project + verb + edit.newName) << '\n';
    return ExitStatus::Done;
}

} // namespace

void declareProjectCommands(const Command& program)
{
    program.add("projects", "List the projects, with their repositories", projectsCommand)
        .addFormat();

    auto& edit = program.settings<ProjectEdit>();
    const Command set = program.add("set-project", "Move runs to a project, with their notes",
                                    std::bind_front(setProjectCommand, std::cref(edit)));
    set.text("PROJECT", edit.project, "A project, which may be new", "").required();
    set.list("RUN", edit.runs, "A run", "").required();

    const Command rename =
        program.add("rename-project", "Rename a project, or merge it into another",
                    std::bind_front(renameProjectCommand, std::cref(edit)));
    rename.text("PROJECT", edit.project, "The project", "").required();
    rename.text("NEW-NAME", edit.newName, "It is merged into a project that has this name", "")
        .required();
}

} // namespace crosshatch
