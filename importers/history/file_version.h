#pragma once

#include "importers/skips/anchors.h"

#include <memory>
#include <optional>

namespace crosshatch {

/// The contents of a Python file at some time. It is parsed only if it has to be.
class FileVersion {
public:
    explicit FileVersion(std::string text) : m_text(std::move(text)) {}

    const std::string& text() const { return m_text; }
    const AnchorFile& anchors() const;
    /// Null if none starts there.
    const Anchor* anchorAt(std::uint32_t begin) const;
    std::string_view ownerText(const Anchor& anchor) const;

private:
    std::string m_text;
    mutable std::optional<AnchorFile> m_anchors;
};

using FileVersionPtr = std::shared_ptr<const FileVersion>;

/// The share of words that two texts have in common, from 0 to 1.
double similarity(std::string_view left, std::string_view right);

} // namespace crosshatch
