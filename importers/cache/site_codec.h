#pragma once

#include "models/suite/declared_site.h"
#include "models/triage/causes/causes.h"

namespace crosshatch {

using SourceFiles = std::vector<std::shared_ptr<const SourceFile>>;

/// Sites as bytes. They refer to their files by position, and hold none of their text.
struct EncodedSites {
    std::string bytes;
    SourceFiles files;
};

/// Those of many cells, without origins, and what the reading of their sources warned of.
struct Explanations {
    std::vector<Explanation> ofCells;
    std::vector<Diagnostic> warnings;
};

/// By the byte at which a site starts. Of each commit, only the id is kept.
using SiteOrigins = std::vector<std::pair<std::uint32_t, Origin>>;

// For a Ledger, Explanations or SiteOrigins. Decoding throws DamagedBlob.
template <typename Value>
EncodedSites encodeSites(const Value& value);
template <typename Value>
Value decodeSites(const EncodedSites& encoded);

} // namespace crosshatch
