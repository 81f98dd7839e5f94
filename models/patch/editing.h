#pragma once

#include "models/domain/placeless_tensor.h"
#include "models/domain/registry.h"
#include "models/patch/style.h"
#include "models/suite/dialect.h"

namespace crosshatch {

/// A site to take out, for all the tests that it covers or for some.
struct Freeing {
    SkipSite site;
    /// The list that it is an entry of, if any.
    const SkipList* list = nullptr;
    std::vector<Target> freed;
    /// Those that it must go on covering.
    std::vector<Target> kept;
    /// It lies in code that tests of any class or file may run.
    bool isShared = false;

    bool keepsAnyOn(const std::string& device) const;
    /// Then no edit that lists the kept targets is exact.
    bool keepsGuesses() const;
};

/// A way to take a site out of the code around it.
struct SiteRemover {
    /// Nothing for a site that it does not know, or that does more than skip. `path` ends at it.
    std::optional<Draft> (*write)(const Freeing& freeing, const NodePath& path);
};

/// A way to make a site spare its freed targets and go on covering the kept ones. Whether a draft
/// does is checked afterwards.
struct Narrowing {
    /// What it changes, smallest first.
    enum class Rank : std::uint8_t { Arguments, Condition, WholeSite, LastResort };

    std::vector<Draft> (*write)(const Freeing& freeing, SyntaxTrees& syntax);
    Rank rank = Rank::Arguments;
};

struct DevicePlacement {
    /// It has no edits if nothing could be placed.
    Draft draft;
    /// Those that no name of the device reaches, or that lie outside the repository.
    std::vector<Location> left;

    bool empty() const { return draft.edits.empty() && left.empty(); }
};

/// How a suite's skips are written and taken out.
struct Editing {
    /// Within a rank, each of these lists has the best first.
    Registered<Style> styles;
    Registered<Narrowing> narrowings;
    Registered<SiteRemover> removers;
    /// Those that are set where the column's job runs that file.
    std::vector<RunFlag> (*flagsOf)(std::string_view column, std::string_view file) = nullptr;
    /// If a generator gives the test only some of its operator's dtypes: those.
    std::optional<std::set<std::string>> (*dtypeLimit)(const GeneratedTest& test,
                                                       SyntaxTrees& syntax) = nullptr;
    /// Puts the test's tensors on its device, and leaves other tests as they are.
    DevicePlacement (*placeOnDevice)(const GeneratedTest& test,
                                     std::span<const PlacelessTensor> tensors,
                                     SyntaxTrees& syntax) = nullptr;
    /// Takes out a site that is in no Python or JSON. Empty for one that it does not know.
    std::vector<Edit> (*removeText)(const Freeing& freeing) = nullptr;
};

inline const std::vector<const Editing*>& allEditing()
{
    return partsOfDialects<&Dialect::editing>();
}

/// Of all dialects, best first. Several styles may share a name.
Registered<Style> allStyles();
Registered<Narrowing> allNarrowings();
/// Sorted.
std::vector<std::string> patchStyleNames();
/// The best of that name; null if there is none.
const Style* styleNamed(std::string_view name);
/// Whether the style is for the language of the test.
bool isForLanguageOf(const Style& style, const Target& target);

std::vector<RunFlag> flagsOf(std::string_view column, std::string_view file);
bool flagsHold(const std::vector<RunFlag>& flags, const Target& target);

} // namespace crosshatch
