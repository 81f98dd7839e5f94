#include "models/patch/python/import_statement.h"

#include "models/domain/text.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

Edit removeImportLines(const Location& statement)
{
    const std::string_view text = statement.file->text;
    if (!startsLine(text, statement.begin) || !endsLine(text, statement.end))
        return replacement(statement, "pass");
    auto top = lineStart(text, statement.begin);
    auto bottom = lineEnd(text, statement.end);
    // A group of one goes with a blank line next to it.
    const auto above = top == lineStart(text, 0) ? "" : trimmed(lineAround(text, top - 1));
    const bool isFirst =
        above.empty() || above.starts_with('#') || above.ends_with('"') || above.ends_with('\'');
    if (bottom < text.size() && trimmed(lineAround(text, bottom)).empty() && isFirst)
        bottom = lineEnd(text, bottom);
    return {statement.file, top, bottom, ""};
}

/// For a statement whose lines must stay as they are, such as one with comments.
std::vector<Edit> editClauses(const ImportChange& change)
{
    const auto& file = change.statement.file;
    const std::string_view text = file->text;
    const auto hasOwnLine = [&](const Location& clause) {
        return startsLine(text, clause.begin) && text.substr(clause.end).starts_with(',')
               && endsLine(text, clause.end + 1);
    };
    std::vector<Edit> edits;
    std::vector<Location> kept;
    for (const Location& clause : change.clauses) {
        const auto following =
            std::find_if(&clause + 1, change.clauses.data() + change.clauses.size(),
                         [&](const Location& one) { return !change.removed.contains(one.begin); });
        if (!change.removed.contains(clause.begin))
            kept.push_back(clause);
        else if (hasOwnLine(clause))
            edits.push_back({file, lineStart(text, clause.begin), lineEnd(text, clause.end), ""});
        else if (following != change.clauses.data() + change.clauses.size() || kept.empty())
            edits.push_back({file, clause.begin, (&clause + 1)->begin, ""});
        else
            edits.push_back({file, (&clause - 1)->end, clause.end, ""});
    }
    for (const std::string& name : change.added) {
        const auto next = std::ranges::find_if(
            kept, [&](const Location& clause) { return lowered(clause.text()) > lowered(name); });
        const Location& neighbour = next == kept.end() ? kept.back() : *next;
        const auto line = indentAt(text, neighbour.begin) + name + ",\n";
        if (hasOwnLine(neighbour))
            edits.push_back(insertion(file,
                                      next == kept.end() ? lineEnd(text, neighbour.end)
                                                         : lineStart(text, neighbour.begin),
                                      line));
        else if (next == kept.end())
            edits.push_back(insertion(file, neighbour.end, ", " + name));
        else
            edits.push_back(insertion(file, neighbour.begin, name + ", "));
    }
    return edits;
}

} // namespace

std::string importLines(const std::string& head, const std::vector<std::string>& clauses,
                        const std::string& step)
{
    if (auto line = head + joined(clauses, ", "); line.size() <= longestLine)
        return line;
    return head + "(\n" + step + joined(clauses, ",\n" + step) + ",\n)";
}

std::vector<Edit> rewriteImport(const ImportChange& change)
{
    std::vector<std::string> before;
    std::vector<std::string> after;
    for (const Location& clause : change.clauses) {
        before.emplace_back(clause.text());
        if (!change.removed.contains(clause.begin))
            after.emplace_back(clause.text());
    }
    const bool keepsAny = !after.empty();
    for (const std::string& name : change.added)
        after.insert(std::ranges::find_if(
                         after, [&](const auto& one) { return lowered(one) > lowered(name); }),
                     name);
    const Location& statement = change.statement;
    if (after.empty())
        return {removeImportLines(statement)};

    const auto text = statement.text();
    const auto head = std::string(text.substr(0, text.find(" import"))) + " import ";
    const auto step = statement.line < change.clauses.front().line
                          ? indentAt(statement.file->text, change.clauses.front().begin)
                          : indentStep(statement.file->text);
    const bool isFormatted =
        text.starts_with("from ") && dedented(text, "") == importLines(head, before, step);
    if (isFormatted || !keepsAny)
        return {replacement(statement, importLines(head, after, step))};
    return editClauses(change);
}

} // namespace crosshatch
