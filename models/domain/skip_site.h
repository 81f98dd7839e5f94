#pragma once

#include "models/domain/condition.h"
#include "models/domain/reason_pattern.h"
#include "models/domain/site_kind.h"
#include "models/domain/source_file.h"

namespace crosshatch {

enum class Effect : std::uint8_t {
    Skip,
    XFail,
    /// A decorator swallows the error, so the test is reported as passed.
    SwallowedFailure,
    /// The test is deselected or never generated, so it has no result.
    Omit,
};

constexpr bool keepsFromRunning(Effect effect)
{
    return effect == Effect::Skip || effect == Effect::Omit;
}

/// "skip", "xfail", "swallow" or "omit".
std::string_view nameOf(Effect effect);

/// When a site acts. The earliest one that applies is the one that gets to skip.
enum class Stage : std::uint8_t {
    /// While the file is imported and its tests are generated.
    Collection,
    PytestMark,
    /// A mark that one of the project's hooks or fixtures reads.
    OwnMark,
    /// Such a mark that a helper makes, from data that may not be at hand.
    MadeMark,
    ClassMark,
    SetUpClass,
    /// `unittest.skip`, which flags the function and so wins from beneath other wrappers.
    FunctionMark,
    SetUp,
    Wrapper,
    Body,
};

/// What a decorator or call does, wherever it is applied.
struct Gate {
    Effect effect = Effect::Skip;
    Stage stage = Stage::FunctionMark;
    Condition condition;
    ReasonPattern reason;
};

/// A place in the sources that skips tests or expects them to fail.
struct SkipSite {
    SiteKind kind;
    Location location;
    Gate gate;
};

/// Each list of sites is ordered outermost wrapper first.
using SkipSites = std::vector<SkipSite>;

/// A site that cannot be ruled out for some test.
struct ApplicableSite {
    const SkipSite* site = nullptr;
    Truth applies = Truth::Unknown;
};

/// Whether a site has nothing left to do wherever `cover` applies too.
bool isCoveredBy(const Gate& site, const Gate& cover);

/// The comment at the end of a site's line, else the one that heads it, without its `#`s.
std::string commentOf(const Location& site);

} // namespace crosshatch
