#include "models/patch/imports.h"

#include "models/domain/text.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

std::string clauseOf(const NeededImport& import)
{
    const auto& imported = import.member.empty() ? import.module : import.member;
    return imported == import.name ? imported : imported + " as " + import.name;
}

/// Before the first name that sorts after it, as import sorters have it.
Edit extendStatement(const ImportStatement& statement, const NeededImport& import)
{
    const auto& file = statement.location.file;
    const auto next = std::ranges::find_if(statement.names, [&](const Location& name) {
        return lowered(name.text()) > lowered(import.member);
    });
    const Location& neighbour = next == statement.names.end() ? statement.names.back() : *next;
    const auto indent = indentAt(file->text, neighbour.begin);
    const bool onePerLine =
        lineStart(file->text, neighbour.begin) + indent.size() == neighbour.begin
        && statement.location.text().ends_with(')');
    if (next != statement.names.end())
        return {file, neighbour.begin, clauseOf(import) + (onePerLine ? ",\n" + indent : ", ")};
    if (onePerLine && file->text[neighbour.end] == ','
        && neighbour.line < statement.location.lastLine)
        return {file, lineEnd(file->text, neighbour.end), indent + clauseOf(import) + ",\n"};
    return {file, neighbour.end, ", " + clauseOf(import)};
}

Edit addStatement(const NeededImport& import)
{
    const ModuleOutline& outline = *import.into;
    const std::string_view text = outline.file->text;
    const auto line = (import.member.empty() ? "" : "from " + import.module + " ") + "import "
                      + clauseOf(import) + "\n";
    if (outline.imports.empty())
        return {outline.file, lineStart(text, outline.codeBegin), line + "\n"};

    // The standard library comes before other packages, and `import` before `from`.
    const auto rank = [](const std::string& module, bool isFrom) {
        const bool isPackage =
            module.starts_with("torch") || module == "pytest" || module == "numpy";
        return std::tuple(module != "__future__", isPackage, isFrom, module);
    };
    const ImportStatement* previous = nullptr;
    for (const ImportStatement& statement : outline.imports) {
        const auto theirs = rank(statement.module, !statement.names.empty());
        const auto ours = rank(import.module, !import.member.empty());
        if (std::get<1>(theirs) && ours < theirs) {
            const bool joinsThem = std::get<1>(ours);
            if (previous && !joinsThem)
                break;
            return {outline.file, lineStart(text, statement.location.begin),
                    line + (joinsThem ? "" : "\n")};
        }
        previous = &statement;
    }
    return {outline.file, lineEnd(text, previous->location.end), line};
}

} // namespace

std::string nameIn(const std::shared_ptr<const ModuleOutline>& file, const std::string& module,
                   const std::string& member, std::vector<NeededImport>& needed)
{
    const auto dottedName = member.empty() ? module : module + "." + member;
    for (const auto& [name, meaning] : file->names) {
        if (meaning == dottedName)
            return name;
    }
    std::string name = member.empty() ? module : member;
    while (file->names.contains(name))
        name += '_';
    needed.push_back({file, module, member, name});
    return name;
}

std::vector<Edit> importEdits(std::vector<NeededImport> needed)
{
    std::ranges::sort(needed, {}, [](const NeededImport& one) {
        return std::tuple(one.into->file->path, !one.member.empty(), one.module != "unittest",
                          one.module, lowered(one.member));
    });
    needed.erase(std::unique(needed.begin(), needed.end()), needed.end());
    std::vector<Edit> edits;
    for (const NeededImport& import : needed) {
        const auto& statements = import.into->imports;
        const auto existing = std::ranges::find_if(statements, [&](const ImportStatement& one) {
            return one.module == import.module && !one.names.empty() && !import.member.empty();
        });
        edits.push_back(existing == statements.end() ? addStatement(import)
                                                     : extendStatement(*existing, import));
    }
    return edits;
}

} // namespace crosshatch
