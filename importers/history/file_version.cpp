#include "importers/history/file_version.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {

const AnchorFile& FileVersion::anchors() const
{
    if (!m_anchors)
        m_anchors = anchorsOf(m_text);
    return *m_anchors;
}

const Anchor* FileVersion::anchorAt(std::uint32_t begin) const
{
    const auto& all = anchors().anchors;
    const auto found = std::ranges::lower_bound(all, begin, {}, &Anchor::begin);
    return found != all.end() && found->begin == begin ? &*found : nullptr;
}

std::string_view FileVersion::ownerText(const Anchor& anchor) const
{
    return std::string_view(m_text).substr(anchor.ownerBegin, anchor.ownerEnd - anchor.ownerBegin);
}

double similarity(std::string_view left, std::string_view right)
{
    const auto wordsOf = [](std::string_view text) {
        auto words = split(text, " \t\r\n()[]{},.:='\"");
        std::ranges::sort(words);
        return words;
    };
    const auto leftWords = wordsOf(left);
    const auto rightWords = wordsOf(right);
    std::vector<std::string_view> shared;
    std::ranges::set_intersection(leftWords, rightWords, std::back_inserter(shared));
    const auto total = leftWords.size() + rightWords.size();
    return total == 0 ? 1 : 2.0 * static_cast<double>(shared.size()) / static_cast<double>(total);
}

} // namespace crosshatch
