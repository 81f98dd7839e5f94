#include "models/triage/counterpart_columns.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string unsplitColumn(const Run& run, const std::string& column)
{
    const auto facts = run.facts.columns.find(column);
    return facts == run.facts.columns.end() || facts->second.parent.empty() ? column
                                                                            : facts->second.parent;
}

/// Whether each intact report of a column has all that `label` adds to `parent` in its path.
bool pathsSpell(const Run& run, const std::string& column, const std::string& label,
                const std::string& parent)
{
    constexpr std::string_view separators = "/+-_. ()[],";
    auto words = split(label, separators);
    const auto known = split(parent, separators);
    std::erase_if(words, [&](auto word) { return std::ranges::count(known, word) > 0; });
    return std::ranges::all_of(run.texts.reports, [&](const ReportInfo& report) {
        if (report.damaged || std::ranges::count(report.columns, column) == 0)
            return true;
        const auto path = lowered(report.path);
        const auto own = split(path, separators);
        return std::ranges::all_of(words,
                                   [&](auto word) { return std::ranges::count(own, word) > 0; });
    });
}

bool holdSameSibling(const Run& one, const std::string& column, const Run& other,
                     const std::string& candidate)
{
    const auto parent = unsplitColumn(one, column);
    return parent == unsplitColumn(other, candidate) && !one.column(candidate)
           && pathsSpell(one, column, candidate, parent)
           && pathsSpell(other, candidate, column, parent);
}

const Column* onlySibling(const Run& one, const std::string& column, const Run& other)
{
    const auto fits = [&](const Column& candidate) {
        return holdSameSibling(one, column, other, candidate.name());
    };
    return std::ranges::count_if(other.columns, fits) == 1
               ? &*std::ranges::find_if(other.columns, fits)
               : nullptr;
}

} // namespace

const Column* counterpartIn(const Run& base, const Run& head, const std::string& column)
{
    if (const Column* namesake = base.column(column))
        return namesake;
    const Column* sibling = onlySibling(head, column, base);
    return sibling && onlySibling(base, sibling->name(), head) ? sibling : nullptr;
}

} // namespace crosshatch
