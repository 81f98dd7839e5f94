#pragma once

#include "models/domain/origin.h"

#include <cstdint>
#include <string>

namespace crosshatch {

/// A commit that a user may choose.
struct NamedRevision {
    enum class Kind : std::uint8_t { Tag, Branch, Commit };

    Kind kind = Kind::Commit;
    /// For a commit of the log, its id.
    std::string name;
    CommitInfo commit;
};

} // namespace crosshatch
