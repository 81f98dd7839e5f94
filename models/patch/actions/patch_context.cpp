#include "models/patch/actions/patch_context.h"

#include "models/domain/text.h"
#include "models/suite/source_reader.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::set<std::string_view> wordsOfImports(std::string_view text)
{
    std::set<std::string_view> words;
    for (auto at = placeOf("import ", text); at != text.npos;
         at = placeOf("import ", text, at + 1)) {
        const auto begin = text.rfind('\n', at) + 1;
        const auto end = text.find(text.substr(at).starts_with("import (") ? ')' : '\n', at);
        for (const auto word : split(text.substr(begin, end - begin), " \t\r\n.,("))
            words.insert(word);
    }
    return words;
}

bool importsName(const std::string& text, const std::string& stem, std::string_view name)
{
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
}

} // namespace

std::string CheckedDraft::othersInWords() const
{
    const auto more = alsoHidden.size() - 1;
    return alsoHidden.front().label()
           + (more == 0 ? "" : ", and " + std::to_string(more) + " more");
}

PatchContext::PatchContext(StoredResults stored, const Matrix& results, PatchOrder given,
                           SourceTrees sourceTrees, std::stop_token stopToken)
    : store(std::move(stored)),
      matrix(results),
      order(std::move(given)),
      trees(std::move(sourceTrees)),
      stop(std::move(stopToken)),
      index(sourceReader().index(trees)),
      storedCells(store, matrix)
{
}

std::vector<EditedFile> PatchContext::write(std::span<const Draft* const> drafts, Listings listings)
{
    return writeDrafts(drafts, listings, syntax,
                       std::bind_front(&PatchContext::isReexported, this));
}

StyleContext PatchContext::styleContext()
{
    const auto sitesIn = [this](const SourceFilePtr& file) -> const std::vector<SkipSite>& {
        return syntax.remembered(file, "sites", [&] {
            const Ledger ledger = sourceReader().scan(trees, 0, {file->path}, stop);
            return std::vector<SkipSite>(ledger.sites.begin(), ledger.sites.end());
        });
    };
    return {.syntax = syntax,
            .lists = [this]() -> const SkipLists& { return index->lists(stop); },
            .isChosen = !order.style.empty(),
            .listFile = order.listFile,
            .followsSet = order.action == PatchAction::Sync && order.allowsWider,
            .mayJoinEntries = trimmed(order.reason + order.issue).empty()
                              && order.otherParts.empty() && order.action != PatchAction::Sync,
            .sitesIn = sitesIn};
}

void PatchContext::warn(CellAddress at, std::string what)
{
    if (const auto cell = wanted.find(at); cell != wanted.end())
        cell->second = what;
    warnings.push_back({StoredCell{&matrix, at}.label(), std::move(what)});
}

bool PatchContext::admits(const CheckedDraft& checked)
{
    if (checked.alsoHidden.empty() || order.allowsWider)
        return true;
    const auto why = "left out: the narrowest edit would also change " + checked.othersInWords()
                     + "; select those too, or allow wider edits (--allow-wider)";
    for (const ChangingCell& cell : checked.changing)
        warn(cell.at, why);
    refused.emplace_back(checked).action = order.action;
    return false;
}

StoredCell PatchContext::keep(UnseenCase unseen)
{
    unseen.number = m_unseen.size();
    return {.unseen = &m_unseen.emplace_back(std::move(unseen))};
}

std::vector<Importer> PatchContext::importersOf(const SourceFile& file)
{
    const SourceTree& repository = *trees.front();
    if (!m_importers) {
        std::map<std::string, std::vector<std::string>, std::less<>> byWord;
        for (const std::string& path : repository.pythonFiles()) {
            throwIfStopped(stop);
            // The code under test takes nothing from its tests, and would take long to read.
            const auto text = contains(path, "test") || !contains(path, "/")
                                  ? repository.read(path).value_or("")
                                  : "";
            for (const auto word : wordsOfImports(text))
                byWord[std::string(word)].push_back(path);
        }
        m_importers = std::move(byWord);
    }
    std::vector<Importer> importers;
    for (const std::string& path : (*m_importers)[std::string(moduleStem(file.path))]) {
        if (path == file.path)
            continue;
        const auto [known, isNew] = m_importerTexts.try_emplace(path);
        if (isNew)
            known->second = repository.read(path).value_or("");
        importers.emplace_back(known->first, &known->second);
    }
    return importers;
}

std::set<std::string> PatchContext::filesImporting(const SourceFile& file, std::string_view name)
{
    const std::string stem(moduleStem(file.path));
    std::set<std::string> paths;
    for (const auto& [path, text] : importersOf(file)) {
        if (importsName(*text, stem, name))
            paths.emplace(path);
    }
    return paths;
}

bool PatchContext::isReexported(const SourceFile& file, std::string_view name)
{
    return !filesImporting(file, name).empty();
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
