#include "models/patch/diffs/patch_section.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace crosshatch {
namespace {

using Hunk = PatchSection::Hunk;

struct PlacedHunk {
    const Hunk* hunk = nullptr;
    /// For an old one: the lines that the old ones above it added.
    std::optional<std::ptrdiff_t> oldGrowth;
};

std::ptrdiff_t linesIn(std::string_view text)
{
    return std::ranges::count(text, '\n');
}

/// With the first line of one side moved in its header; `side` is '-' or '+'.
std::string renumbered(std::string hunk, char side, std::ptrdiff_t by)
{
    const auto at = hunk.find(side) + 1;
    std::ptrdiff_t first = 0;
    const char* end = std::from_chars(&hunk[at], &hunk.back(), first).ptr;
    return hunk.replace(at, end - &hunk[at], std::to_string(first + by));
}

bool touches(const PatchSection& edits, std::ptrdiff_t firstLine, std::ptrdiff_t lines)
{
    return std::ranges::any_of(edits.hunks(), [&](const Hunk& edit) {
        const auto begin = static_cast<std::ptrdiff_t>(edit.firstLine);
        return begin <= firstLine + lines && firstLine <= begin + linesIn(edit.before);
    });
}

} // namespace

std::string revisedHunks(const PatchSection& old, std::string_view original,
                         std::string_view edited, const HunksBetween& hunksBetween)
{
    const auto places = old.placesIn(original).value_or(std::vector<std::size_t>());
    const auto editText = hunksBetween(old.applyTo(original).value_or(""), edited);
    const PatchSection edits(editText);

    // The untouched hunks are applied, so that what is left to find is the rest.
    std::multimap<std::ptrdiff_t, PlacedHunk> byLine;
    std::string base;
    std::size_t copied = 0;
    std::ptrdiff_t growth = 0;
    for (std::size_t at = 0; at < places.size(); ++at) {
        const Hunk& hunk = old.hunks()[at];
        if (!touches(edits, linesIn(original.substr(0, places[at])) + growth,
                     linesIn(hunk.after))) {
            base += original.substr(copied, places[at] - copied);
            byLine.emplace(linesIn(base), PlacedHunk{&hunk, growth});
            base += hunk.after;
            copied = places[at] + hunk.before.size();
        }
        growth += linesIn(hunk.after) - linesIn(hunk.before);
    }
    const auto restText = hunksBetween(base.append(original.substr(copied)), edited);
    const PatchSection rest(restText);
    for (const Hunk& hunk : rest.hunks())
        byLine.emplace(hunk.firstLine, PlacedHunk{&hunk});

    std::string text;
    std::ptrdiff_t keptGrowth = 0;
    growth = 0;
    for (const auto& [line, placed] : byLine) {
        const Hunk& hunk = *placed.hunk;
        text += placed.oldGrowth ? renumbered(hunk.text, '+', growth - *placed.oldGrowth)
                                 : renumbered(hunk.text, '-', -keptGrowth);
        const auto own = linesIn(hunk.after) - linesIn(hunk.before);
        growth += own;
        keptGrowth += placed.oldGrowth ? own : 0;
    }
    // Hunks with little context may now overlap.
    return PatchSection(text).applyTo(original) == edited ? text : hunksBetween(original, edited);
}

} // namespace crosshatch
