#include "models/patch/actions/patch_context.h"

#include "models/domain/text.h"
#include "models/suite/source_reader.h"

#include <algorithm>

namespace crosshatch {

PatchContext::PatchContext(StoredResults stored, const Matrix& results, const PatchOrder& wanted,
                           SourceTrees sourceTrees, std::stop_token stopToken)
    : store(std::move(stored)),
      matrix(results),
      order(wanted),
      trees(std::move(sourceTrees)),
      stop(std::move(stopToken)),
      index(sourceReader().index(trees)),
      storedCells(store, matrix)
{
}

std::vector<EditedFile> PatchContext::write(std::span<const Draft* const> drafts)
{
    return writeDrafts(drafts, syntax, std::bind_front(&PatchContext::isReexported, this));
}

StyleContext PatchContext::styleContext()
{
    return {syntax, [this]() -> const SkipLists& { return index->lists(stop); },
            !order.style.empty(), order.listFile, order.action == PatchAction::Sync};
}

void PatchContext::warn(CellAddress at, std::string what)
{
    warnings.push_back({StoredCell{&matrix, at}.label(), std::move(what)});
}

bool PatchContext::isReexported(const SourceFile& file, std::string_view name)
{
    // Test files import their helpers from nearby, and a whole repository would take long to read.
    const auto stem = std::string(moduleStem(file.path));
    const auto folder = stem.starts_with("test_")
                            ? beforeLast(file.path, '/')
                            : std::string_view(file.path).substr(0, file.path.find('/') + 1);
    return std::ranges::any_of(trees.front()->pythonFiles(), [&](const std::string& path) {
        const auto text = path != file.path && path.starts_with(folder)
                              ? trees.front()->read(path).value_or("")
                              : "";
        for (auto at = text.find(stem + " import "); at != std::string::npos;
             at = text.find(stem + " import ", at + 1)) {
            const auto rest = std::string_view(text).substr(at + stem.size() + 8);
            const auto names =
                split(rest.substr(0, rest.find(rest.starts_with('(') ? ')' : '\n')), " \t\r\n(,");
            if (std::ranges::count(names, name) > 0
                || (std::ranges::count(names, "*") > 0 && contains(text, name)))
                return true;
        }
        return contains(text, stem + "." + std::string(name));
    });
}

std::string outsideRepository(const SourceFile& file)
{
    return file.path + " is outside the repository";
}

std::string_view moduleStem(std::string_view path)
{
    const auto stem = beforeLast(afterLast(path, '/'), '.');
    return stem == "__init__" ? afterLast(beforeLast(path, '/'), '/') : stem;
}

} // namespace crosshatch
