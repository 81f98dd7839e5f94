#pragma once

#include "importers/history/anchors/anchors.h"

#include <memory>
#include <optional>

namespace crosshatch {

class AnchorMemory;

/// The contents of a file at some time. It is parsed only if it has to be.
class FileVersion {
public:
    FileVersion(std::string text, SiteFormat format, std::shared_ptr<AnchorMemory> memory = {})
        : m_text(std::move(text)), m_format(format), m_memory(std::move(memory))
    {
    }
    FileVersion(const FileVersion&) = delete;
    FileVersion& operator=(const FileVersion&) = delete;

    const std::string& text() const { return m_text; }
    const AnchorFile& anchors() const;
    /// The one that stands for a site at those bytes, or null.
    const Anchor* anchorAt(std::uint32_t begin, std::uint32_t end) const;
    /// Those with the head and subject of `site`, in the order of the source.
    std::vector<const Anchor*> namesakesOf(const Anchor& site) const;
    /// False if it surely has none. A few such questions need no parse.
    bool mayHold(const Anchor& site) const;
    std::string_view ownerText(const Anchor& anchor) const;
    std::uint32_t lineAt(std::uint32_t offset) const;

private:
    std::string m_text;
    SiteFormat m_format;
    std::shared_ptr<AnchorMemory> m_memory;
    mutable std::optional<AnchorFile> m_anchors;
    /// The hash of a head and subject, with the index of each anchor that has them. Sorted.
    mutable std::vector<std::pair<std::size_t, std::size_t>> m_names;
    mutable std::vector<std::uint32_t> m_lineStarts;
    mutable int m_searches = 0;
};

using FileVersionPtr = std::shared_ptr<const FileVersion>;

/// The share of words that two texts have in common, from 0 to 1.
double similarity(std::string_view left, std::string_view right);

} // namespace crosshatch
