#include "models/patch/site_removal.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

EntryForm formOf(const Freeing& freeing)
{
    return freeing.list ? freeing.list->rules->form : EntryForm::Item;
}

/// With the comments above it, unless they also head the next line.
Edit removeListLine(const Location& entry)
{
    const std::string_view text = entry.file->text;
    const auto bottom = lineEnd(text, entry.begin);
    const auto next = trimmed(lineAround(text, bottom));
    const bool isLastOfGroup = bottom == text.size() || next.empty() || next.starts_with('#');
    auto top = isLastOfGroup ? headingStart(text, entry.begin) : lineStart(text, entry.begin);
    if (top == lineStart(text, 0))
        top = lineStart(text, entry.begin);
    else if (bottom == text.size() && !text.ends_with('\n'))
        top = lineBreakAt(text, lineStart(text, top - 1));
    return {entry.file, top, bottom, ""};
}

} // namespace

ListsOfSites::ListsOfSites(const SkipLists& lists)
{
    for (const SkipList& list : lists.lists) {
        for (const ListEntry& entry : list.entries)
            m_lists.try_emplace(SiteKey(entry.site.location), &list);
    }
}

const SkipList* ListsOfSites::holding(const SkipSite& site) const
{
    const auto found = m_lists.find(SiteKey(site.location));
    return found == m_lists.end() ? nullptr : found->second;
}

std::optional<Draft> removalOf(const Freeing& freeing, SyntaxTrees& syntax)
{
    const Location& place = freeing.site.location;
    Draft draft = markOf(freeing);
    draft.edits.clear();
    draft.description = "Remove " + excerptOf(freeing.site);
    for (const Editing* editing : allEditing()) {
        draft.edits = editing->removeText ? editing->removeText(freeing) : std::vector<Edit>();
        if (!draft.edits.empty())
            return draft;
    }
    const EntryForm form = formOf(freeing);
    if (form == EntryForm::File || form == EntryForm::Line) {
        draft.edits.push_back(form == EntryForm::File ? deletion(place.file)
                                                      : removeListLine(place));
        return draft;
    }
    if (form == EntryForm::Logic || (!freeing.list && freeing.site.gate.effect == Effect::Omit)
        || !(place.file->path.ends_with(".py") || place.file->path.ends_with(".json")))
        return std::nullopt;

    const NodePath path = syntax.pathTo(place);
    if (path.size() < 2)
        return std::nullopt;
    for (const Editing* editing : allEditing()) {
        for (const SiteRemover& remover : editing->removers) {
            if (auto removal = remover.write(freeing, path)) {
                draft.absorb(std::move(*removal));
                return draft;
            }
        }
    }
    return std::nullopt;
}

Draft markOf(const Freeing& freeing)
{
    const Location& place = freeing.site.location;
    Draft draft{"site " + place.file->path + "@" + std::to_string(place.begin)};
    draft.edits.push_back(replacement(place, dedented(place.text(), "")));
    // An entry starts with the name that it is for, and a marker ends in it.
    const auto words = split(place.text(), "\"'");
    if (formOf(freeing) == EntryForm::File)
        draft.clues.emplace(afterLast(place.file->path, '.'));
    else if (freeing.list && !words.empty())
        draft.clues.emplace(
            afterLast(words.front().substr(0, words.front().find_first_of(" .*[(\\^|")), ':'));
    for (const Target& target : freeing.freed) {
        if (target.test)
            draft.clues.emplace(target.test->factOr(fact::op, target.test->function->name));
    }
    return draft;
}

std::string excerptOf(const SkipSite& site)
{
    if (site.location.text().empty())
        return site.location.file->path;
    std::string line;
    for (const auto word : split(site.location.text(), " \t\r\n")) {
        const bool joins = line.empty() || line.ends_with('(') || word.starts_with(')');
        if (word.starts_with(')') && line.ends_with(','))
            line.pop_back();
        line.append(joins ? "" : " ").append(word);
    }
    constexpr std::size_t longest = 64;
    return line.size() <= longest ? line
                                  : line.substr(0, characterStart(line, longest - 3)) + "...";
}

} // namespace crosshatch
