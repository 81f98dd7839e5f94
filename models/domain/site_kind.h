#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace crosshatch {

/// What the rules may ask of a kind of site. They never go by its name.
enum class SiteTrait : std::uint8_t {
    /// A decorator or mark of a test, a class or a file, which competes with the others there.
    Decorates,
    /// It stands above a class.
    OnClass,
    /// An expression that could be written as a decorator.
    Mark,
    /// A call or statement that acts when it is reached.
    Call,
    /// It acts on all tests of a class or file.
    CoversClass,
    /// It is on one case of a parametrized test.
    OnCase,
    /// Its code also holds the values of that case.
    HoldsValues,
    /// It belongs to an operator, and so acts outside the test's own decorators.
    ForOperator,
    /// It is in a set that names operators, which one test or several are given.
    InOperatorSet,
    /// It is in an operator's own entry, and shared by all tests of that operator.
    InOperatorEntry,
    /// It may name a class and a test, which should exist.
    NamesTest,
    /// It can be narrowed by arguments for devices and dtypes.
    TakesDevices,
    /// Where one place is also read as another kind, this says more.
    Refines,
    /// A whole file, whose name says which test it is for. The test runs, and is reported as
    /// skipped.
    File,
    /// It is in a list that a CI job may have another copy of.
    InCopiedList,
    /// It keeps a class from being generated for some devices.
    LimitsDevices,
    /// It does so by listing the devices that are wanted.
    ListsDevices,
    /// It does so by default, so its place is the whole call that generates the class.
    DefaultLimit,
    /// Nothing in its code says that skipping is all that it does.
    MayDoMore,
};

/// A mechanism's name for its sites, as `why` prints it, and their traits.
struct SiteKind {
    /// A string literal.
    std::string_view name;
    std::uint32_t traits = 0;

    constexpr SiteKind(const char* literal = "", std::initializer_list<SiteTrait> all = {})
        : name(literal)
    {
        for (const SiteTrait trait : all)
            traits |= 1U << static_cast<unsigned>(trait);
    }

    constexpr bool is(SiteTrait trait) const
    {
        return (traits >> static_cast<unsigned>(trait) & 1U) != 0;
    }
    constexpr SiteKind with(SiteTrait trait) const
    {
        SiteKind kind = *this;
        kind.traits |= 1U << static_cast<unsigned>(trait);
        return kind;
    }
    auto operator<=>(const SiteKind&) const = default;
};

/// For a name that is no literal. It is kept for as long as the program runs.
SiteKind lastingKind(std::string_view name, std::initializer_list<SiteTrait> traits = {});

} // namespace crosshatch
