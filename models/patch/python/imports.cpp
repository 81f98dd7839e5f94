#include "models/patch/python/imports.h"

#include "models/domain/text.h"
#include "models/patch/python/import_statement.h"
#include "models/patch/text/lines.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

std::string clauseOf(const NeededImport& import)
{
    const auto& imported = import.member.empty() ? import.module : import.member;
    return imported == import.name ? imported : imported + " as " + import.name;
}

/// Import sorters put the standard library first, then other packages, and `import` before `from`.
auto importRank(const std::string& module, bool isFrom)
{
    const auto standard =
        split("__future__ abc collections contextlib copy dataclasses enum functools gc importlib "
              "inspect "
              "io itertools json logging math operator os pathlib pickle platform random re shutil "
              "subprocess sys tempfile threading time types typing unittest warnings weakref",
              " ");
    const bool isPackage = std::ranges::count(standard, module.substr(0, module.find('.'))) == 0;
    return std::tuple(module != "__future__", isPackage, isFrom, lowered(module));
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
    for (const auto& [name, meaning] : file->names) {
        if (meaning == dottedName)
            return name;
    }
    // These are written as `unittest.skip`, unless the file imports them by name.
    if (module == "unittest" && !member.empty())
        return nameIn(file, module, "", needed) + "." + member;
    std::string name = member.empty() ? module : member;
    while (file->names.contains(name))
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
    std::ranges::sort(needed, {}, sortKey);
    needed.erase(std::ranges::unique(needed, {}, sortKey).begin(), needed.end());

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
