#include "models/patch/editing.h"

#include <algorithm>

namespace crosshatch {
namespace {

template <typename Ranked>
std::vector<std::reference_wrapper<const Ranked>> byRank(Registered<Ranked> Editing::*list)
{
    std::vector<std::reference_wrapper<const Ranked>> all;
    for (const Editing* editing : allEditing())
        std::ranges::copy(editing->*list, std::back_inserter(all));
    std::ranges::stable_sort(all, {}, [](const Ranked& one) { return one.rank; });
    return all;
}

} // namespace

bool Freeing::keepsAnyOn(const std::string& device) const
{
    return std::ranges::count(kept, device, &Target::device) > 0;
}

bool Freeing::keepsGuesses() const
{
    return std::ranges::any_of(kept, &Target::isGuess);
}

Registered<Style> allStyles()
{
    static const auto all = byRank(&Editing::styles);
    return all;
}

Registered<Narrowing> allNarrowings()
{
    static const auto all = byRank(&Editing::narrowings);
    return all;
}

std::vector<std::string> patchStyleNames()
{
    std::set<std::string> names;
    for (const Style& style : allStyles())
        names.emplace(style.name);
    return {names.begin(), names.end()};
}

const Style* styleNamed(std::string_view name)
{
    for (const Style& style : allStyles()) {
        if (style.name == name)
            return &style;
    }
    return nullptr;
}

bool isForLanguageOf(const Style& style, const Target& target)
{
    const auto claimsIt = [&](const Style& one) { return one.claims && one.claims(target); };
    return style.claims ? claimsIt(style) : std::ranges::none_of(allStyles(), claimsIt);
}

std::vector<RunFlag> flagsOf(std::string_view column, std::string_view file)
{
    std::vector<RunFlag> flags;
    for (const Editing* editing : allEditing()) {
        if (editing->flagsOf)
            std::ranges::copy(editing->flagsOf(column, file), std::back_inserter(flags));
    }
    return flags;
}

bool flagsHold(const std::vector<RunFlag>& flags, const Target& target)
{
    const auto set = flagsOf(target.column, target.nameForm.file);
    return std::ranges::all_of(flags, [&](const RunFlag& flag) {
        return (std::ranges::count(set, flag.name, &RunFlag::name) > 0) == flag.isSet;
    });
}

} // namespace crosshatch
