#pragma once

#include "models/domain/skip_site.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace crosshatch {

/// A mark of the project's, which one of its hooks or fixtures turns into a skip or an xfail.
struct OwnMark {
    /// What the backends in its arguments are: those that it acts on, or those that it spares.
    enum class Names : std::uint8_t { Unknown, Targets, Spared };

    Effect effect = Effect::Skip;
    Names names = Names::Unknown;
    /// They are compared with a parameter of the test, and not with the machine.
    bool namesCases = false;
    /// What the code that acts says, with gaps for what it takes from the mark.
    ReasonPattern reason;
    /// Its reasons where it gives none, each with the keyword that chooses it, or "".
    std::vector<std::pair<std::string, ReasonPattern>> defaultReasons;
    /// The call that acts. Nothing if the mark was declared.
    std::optional<Location> actsAt;
};

/// By name. A mark may be acted on in several places.
using OwnMarks = std::multimap<std::string, OwnMark, std::less<>>;

} // namespace crosshatch
