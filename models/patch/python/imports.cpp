#include "models/patch/python/imports.h"

#include "models/domain/text.h"
#include "models/patch/text/lines.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace crosshatch {
namespace {

/// All that happens to one import statement.
struct ImportChange {
    Location statement;
    std::vector<Location> clauses;
    /// Sorted.
    std::vector<std::string> added;
    /// Where the clauses to remove begin.
    std::set<std::uint32_t> removed;
};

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

/// On one line if it fits, else with a line for each clause. `head` ends in "import ".
std::string importLines(const std::string& head, const std::vector<std::string>& clauses,
                        const std::string& step)
{
    if (auto line = head + joined(clauses, ", "); line.size() <= longestLine)
        return line;
    return head + "(\n" + step + joined(clauses, ",\n" + step) + ",\n)";
}

/// Adds each name before the first that sorts after it, and wraps or joins lines as a formatter
/// would.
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

std::string clauseOf(const NeededImport& import)
{
    const auto& imported = import.member.empty() ? import.module : import.member;
    return imported == import.name ? imported : imported + " as " + import.name;
}

/// Import sorters put the standard library first, then other packages, and `import` before `from`.
auto importRank(const std::string& module, bool isFrom)
{
    constexpr std::string_view standard =
        "__future__ abc collections contextlib copy dataclasses enum functools gc importlib "
        "inspect io itertools json logging math operator os pathlib pickle platform random "
        "re shutil subprocess sys tempfile threading time types typing unittest warnings "
        "weakref";
    const bool isPackage = !isWordOf(standard, module.substr(0, module.find('.')));
    return std::tuple(module != "__future__", isPackage, isFrom, lowered(module));
}

/// Whether an import below the first ones has run before any test is defined. One under an `if`,
/// as for `TYPE_CHECKING` or `__main__`, may never run.
bool isImportedLate(std::string_view text, const std::string& module, const std::string& member)
{
    const auto head = text.substr(0, text.find("def test"));
    const auto start = " " + module;
    for (auto at = head.find(start); at != head.npos; at = head.find(start, at + 1)) {
        auto line = lineStart(text, static_cast<std::uint32_t>(at));
        const auto before = trimmed(text.substr(line, at - line));
        const auto end = text.find(lineAround(text, line).ends_with('(') ? ')' : '\n', at);
        if (!before.starts_with(member.empty() ? "import" : "from")
            || !contains(text.substr(at, end - at), member))
            continue;
        while (line > lineStart(text, 0) && (isSpace(text[line]) || text[line] == '#'))
            line = lineStart(text, line - 1);
        const auto outer = lineAround(text, line);
        if (!outer.starts_with("if") && !outer.starts_with("def") && !outer.starts_with("class"))
            return true;
    }
    return false;
}

/// What the first imports of a file call it; empty if they lack it.
std::string earlyNameOf(const ModuleOutline& file, const std::string& module,
                        const std::string& member)
{
    const auto meaning = member.empty() ? module : module + "." + member;
    const auto means = [&](std::string_view name) {
        const auto known = file.names.find(name);
        return known != file.names.end() && known->second == meaning;
    };
    for (const ImportStatement& statement : file.imports) {
        if (!statement.names.empty() && statement.module != module && !member.empty())
            continue;
        for (const auto word : split(statement.location.text(), " \t\r\n,.()")) {
            // `from a import b` does not bind `a`.
            if (means(word) && (statement.names.empty() || !statement.module.starts_with(word)))
                return std::string(word);
        }
    }
    return "";
}

/// `imports` are all from one module.
Edit addStatement(std::span<const NeededImport> imports)
{
    const NeededImport& import = imports.front();
    const ModuleOutline& outline = *import.into;
    const std::string_view text = outline.file->text;
    std::vector<std::string> clauses;
    std::ranges::transform(imports, std::back_inserter(clauses), clauseOf);
    const auto line = (import.member.empty() ? "import " + clauses.front()
                                             : importLines("from " + import.module + " import ",
                                                           clauses, indentStep(text)))
                      + "\n";
    if (outline.imports.empty())
        return insertion(outline.file,
                         headingStart(text, outline.codeBegin) > lineStart(text, 0)
                             ? headingStart(text, outline.codeBegin)
                             : lineStart(text, outline.codeBegin),
                         line + "\n");

    const auto ours = importRank(import.module, !import.member.empty());
    const ImportStatement* previous = nullptr;
    for (const ImportStatement& statement : outline.imports) {
        const auto theirs = importRank(statement.module, !statement.names.empty());
        if (std::get<0>(theirs) && ours < theirs) {
            const bool joinsThem = std::get<1>(ours) == std::get<1>(theirs);
            if (previous && !joinsThem)
                break;
            return insertion(outline.file, lineStart(text, statement.location.begin),
                             line + (joinsThem ? "" : "\n"));
        }
        previous = &statement;
    }
    const bool joinsThem = std::get<1>(ours) == std::get<1>(importRank(previous->module, true));
    return insertion(outline.file, lineEnd(text, previous->location.end),
                     (joinsThem ? "" : "\n") + line);
}

} // namespace

std::string nameIn(const std::shared_ptr<const ModuleOutline>& file, const std::string& module,
                   const std::string& member, std::vector<NeededImport>& needed)
{
    const auto dottedName = member.empty() ? module : module + "." + member;
    if (auto early = earlyNameOf(*file, module, member); !early.empty())
        return early;
    std::string name = member.empty() ? module : member;
    const auto known = file->names.find(name);
    const bool meansIt = known != file->names.end() && known->second == dottedName;
    if (meansIt && isImportedLate(file->file->text, module, member))
        return name;
    // These are written as `unittest.skip`, unless the file imports them by name.
    if (module == "unittest" && !member.empty())
        return nameIn(file, module, "", needed) + "." + member;
    while (!meansIt && file->names.contains(name))
        name += '_';
    needed.push_back({file, module, member, name});
    return name;
}

std::vector<Edit> importEdits(std::vector<NeededImport> needed,
                              std::span<const UnusedImport> unused)
{
    const auto sortKey = [](const NeededImport& one) {
        return std::tuple(one.into->file->path, importRank(one.module, !one.member.empty()),
                          lowered(one.member), one.name);
    };
    // Thousands of edits need the same few.
    std::set<std::tuple<std::string, std::string, std::string, std::string>> seen;
    std::erase_if(needed, [&](const NeededImport& one) {
        return !seen.emplace(one.into->file->path, one.module, one.member, one.name).second;
    });
    std::ranges::sort(needed, {}, sortKey);

    std::vector<Edit> edits;
    std::map<std::pair<std::string, std::uint32_t>, ImportChange> changes;
    for (auto begin = needed.begin(), end = begin; begin != needed.end(); begin = end) {
        end = std::find_if(begin + 1, needed.end(), [&](const NeededImport& one) {
            return begin->member.empty() || one.module != begin->module
                   || one.into->file->path != begin->into->file->path;
        });
        const auto& statements = begin->into->imports;
        const auto existing = std::ranges::find_if(statements, [&](const ImportStatement& one) {
            return one.module == begin->module && !one.names.empty() && !begin->member.empty();
        });
        if (existing == statements.end()) {
            edits.push_back(addStatement({begin, end}));
            continue;
        }
        ImportChange& change = changes[{begin->into->file->path, existing->location.begin}];
        change = {existing->location, existing->names};
        std::transform(begin, end, std::back_inserter(change.added), clauseOf);
    }
    for (const UnusedImport& import : unused) {
        const SourceFilePtr& file = import.statement.file;
        const auto [entry, isNew] = changes.try_emplace({file->path, import.statement.begin},
                                                        ImportChange{import.statement});
        for (const python::Node& clause : import.syntax->children) {
            if (isNew && clause.role == "name")
                entry->second.clauses.push_back(locate(clause, file));
        }
        entry->second.removed.insert(import.clause.begin);
    }
    for (const auto& [place, change] : changes)
        std::ranges::move(rewriteImport(change), std::back_inserter(edits));
    return edits;
}

} // namespace crosshatch
