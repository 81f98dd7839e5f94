#pragma once

#include "models/patch/style.h"

namespace crosshatch {

/// A `def` or a `class` in the repository.
struct DecoratedPlace {
    std::shared_ptr<const ModuleOutline> module;
    Location location;
    /// "TestFoo.test_bar" or "TestFoo".
    std::string name;
    /// The same for all classes that share it, and unchanged by edits elsewhere.
    std::string key;
};

std::optional<DecoratedPlace> placeOfClass(const GeneratedTest& test);
/// The class of a target that failed in its set-up, else the `def`.
std::optional<DecoratedPlace> placeToDecorate(const Target& target, SyntaxTrees& syntax);
/// Empty for a plain function.
std::string_view classDefining(const TestFunction& function, SyntaxTrees& syntax);
/// Where the line of a new decorator starts.
std::uint32_t lineForDecorator(const Location& definition, SyntaxTrees& syntax);

/// The dotted name and variant behind a test's name; nothing if the sources do not tell.
std::optional<Operator> operatorOf(const Target& target);

/// The repository's lists whose rules have that name. If the user named a file, only those in it.
std::vector<const SkipList*> listsNamed(std::string_view name, const StyleContext& context);

/// The module of the test's `def` or of its class, whichever holds the place; null if neither does.
std::shared_ptr<const ModuleOutline> moduleHolding(const Location& place,
                                                   const GeneratedTest& test);

} // namespace crosshatch
