#pragma once

#include "importers/results/text/byte_source.h"

namespace crosshatch {

/// Unpacked bytes. Their checksum follows them, so they are known to be right only at their end.
class CheckedSource : public ByteSource {
public:
    /// Whether the fault() casts doubt on the bytes before it, which a mere cut does not.
    virtual bool isCorrupt() const = 0;
};

inline constexpr std::string_view bytesAfterPackedData =
    "the archive is damaged (bytes that are not part of it follow its end)";

} // namespace crosshatch
