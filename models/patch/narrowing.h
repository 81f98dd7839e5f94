#pragma once

#include "models/patch/site_removal.h"

namespace crosshatch {

/// Ways to make a site spare its freed targets and go on covering the kept ones, smallest first.
/// Whether one does is checked afterwards.
std::vector<Draft> narrowingsOf(const Freeing& freeing, const StyleContext& context);

/// Moves a decorator or mark of a class, as it is written, to the tests that are not freed. Nothing
/// for another site.
std::optional<Draft> pushedDown(const Freeing& freeing, SyntaxTrees& syntax);

/// All of them if no device is given.
Targets targetsOn(const std::vector<Target>& targets, const std::optional<std::string>& device);

/// The site, less the `@` of a decorator. Null unless the source of every freed test is known.
const python::Node* appliedCode(const Freeing& freeing, SyntaxTrees& syntax);

/// As an operand of `and`.
std::string operandText(const python::Node& code);

} // namespace crosshatch
