#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/projects/list_projects.h"
#include "app/usecases/runs/edit_runs.h"
#include "models/documents/records.h"
#include "models/domain/text.h"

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

void projectsCommand(const Options& options, const Console& console)
{
    RecordWriter records(options.format, console.out,
                         {"project", "runs", "notes", "remotes", "checkouts"});
    for (const auto& [name, runs, notes, remotes, checkouts] : listProjects(storeOf(options))) {
        records.text(name).number(runs).number(notes);
        records.nested(objectsWith("address", remotes), joined(remotes, ", "));
        records.nested(objectsWith("folder", checkouts), joined(checkouts, ", ")).end();
    }
    records.finish();
}

void setProjectCommand(const ProjectEdit& edit, const Options& options, const Console& console)
{
    const auto notes = setProjectOfRuns(storeOf(options), edit.runs, edit.project);
    console.say(edit.project + " now has " + joined(edit.runs, ", ") + ", and gained "
                + counted(notes, "note"));
}

void renameProjectCommand(const ProjectEdit& edit, const Options& options, const Console& console)
{
    const auto done = renameProject(storeOf(options), edit.project, edit.newName);
    const std::string verb = done == NameEdit::Merged ? " was merged into " : " is now ";
    console.say(edit.project + verb + edit.newName);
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
