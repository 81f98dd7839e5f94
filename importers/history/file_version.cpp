#include "importers/history/file_version.h"

#include "importers/history/anchors/anchor_memory.h"
#include "importers/history/unchanged_lines.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::size_t hashOfName(const Anchor& anchor)
{
    const std::hash<std::string> hash;
    return hash(anchor.head) * 31 + hash(anchor.subject);
}

} // namespace

const AnchorFile& FileVersion::anchors() const
{
    if (!m_anchors) {
        m_anchors = m_memory && m_format == SiteFormat::Python ? m_memory->anchorsOf(m_text)
                                                               : anchorsOf(m_text, m_format);
        m_names.reserve(m_anchors->anchors.size());
        for (const Anchor& anchor : m_anchors->anchors)
            m_names.emplace_back(hashOfName(anchor), m_names.size());
        std::sort(m_names.begin(), m_names.end());
    }
    return *m_anchors;
}

const Anchor* FileVersion::anchorAt(std::uint32_t begin, std::uint32_t end) const
{
    const auto& all = anchors().anchors;
    const auto after = std::ranges::upper_bound(all, begin, {}, &Anchor::begin);
    if (m_format == SiteFormat::Patch || m_format == SiteFormat::Lines)
        return after != all.begin() && begin < after[-1].end ? &after[-1] : nullptr;
    const Anchor* found = nullptr;
    for (auto at = after; at != all.begin() && at[-1].begin == begin; --at) {
        if (!found || found->end != end)
            found = &at[-1];
    }
    return found;
}

std::vector<const Anchor*> FileVersion::namesakesOf(const Anchor& site) const
{
    const auto& all = anchors().anchors;
    const std::size_t hash = hashOfName(site);
    std::vector<const Anchor*> found;
    for (auto at = std::lower_bound(m_names.begin(), m_names.end(), std::pair(hash, std::size_t{}));
         at != m_names.end() && at->first == hash; ++at) {
        if (const Anchor& one = all[at->second];
            one.head == site.head && one.subject == site.subject)
            found.push_back(&one);
    }
    return found;
}

bool FileVersion::mayHold(const Anchor& site) const
{
    constexpr int searchesWorthAParse = 200;
    if (m_format != SiteFormat::Lines && !m_anchors && ++m_searches < searchesWorthAParse) {
        const auto inFile = [&](std::string_view word) { return contains(m_text, word); };
        return std::ranges::all_of(split(site.subject, " "), inFile)
               && std::ranges::all_of(split(site.head, "/"), inFile);
    }
    return !namesakesOf(site).empty();
}

std::uint32_t FileVersion::lineAt(std::uint32_t offset) const
{
    if (m_lineStarts.empty())
        m_lineStarts = lineStarts(m_text);
    const auto next = std::upper_bound(m_lineStarts.begin(), m_lineStarts.end() - 1, offset);
    return static_cast<std::uint32_t>(next - m_lineStarts.begin());
}

std::string_view FileVersion::ownerText(const Anchor& anchor) const
{
    return std::string_view(m_text).substr(anchor.ownerBegin, anchor.ownerEnd - anchor.ownerBegin);
}

double similarity(std::string_view left, std::string_view right)
{
    constexpr std::string_view separators = " \t\r\n()[]{},.:='\"";
    auto leftWords = split(left, separators);
    auto rightWords = split(right, separators);
    if (leftWords.empty() && rightWords.empty())
        return 1;
    return overlapOf(std::move(leftWords), std::move(rightWords));
}

} // namespace crosshatch
