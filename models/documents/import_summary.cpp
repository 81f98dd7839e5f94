#include "models/documents/import_summary.h"

#include "models/domain/project.h"
#include "models/domain/text.h"

namespace crosshatch {

std::string ImportSummary::text() const
{
    std::string line = run + ": " + counted(addedReports, "report") + " added";
    if (repeatedReports > 0)
        line += ", " + std::to_string(repeatedReports) + " already there";
    if (movedReports > 0)
        line += ", " + std::to_string(movedReports) + " moved to another column";
    for (const auto& [count, noun] : {std::pair(jobs, "job"), {lists, "list"}, {notes, "note"}}) {
        if (count > 0)
            line += ", " + counted(count, noun);
    }
    if (otherFiles > 0)
        line += ", " + counted(otherFiles, "other file") + " passed over";
    return line;
}

std::string ImportSummary::projectText() const
{
    return "project: " + project + ", since " + projectReason
           + (joinedRuns.empty() ? "" : "; it now also has " + joined(joinedRuns, ", "));
}

void ImportSummary::warnOfHiddenNotes(const std::string& other, std::size_t count)
{
    const auto command = project == defaultProject ? "set-project " + other + " " + run
                         : other == defaultProject ? "rename-project " + other + " " + project
                                                   : "rename-project " + project + " " + other;
    warnings.push_back({run, "is in the project " + project + ", so it does not show "
                                 + counted(count, "note") + " that " + other
                                 + " has on tests of the same names. If they are one project, run "
                                   "`crosshatch "
                                 + command + "`, or use Set Project on the Start page"});
}

} // namespace crosshatch
