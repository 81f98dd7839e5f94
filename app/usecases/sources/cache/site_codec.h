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

EncodedSites encodeSites(const Ledger& ledger);
EncodedSites encodeSites(const Explanations& explanations);

// These throw DamagedBlob.
Ledger decodeLedger(const EncodedSites& encoded);
Explanations decodeExplanations(const EncodedSites& encoded);

} // namespace crosshatch
