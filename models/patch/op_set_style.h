#pragma once

#include "models/patch/proposal.h"

namespace crosshatch {

/// The dotted name and variant behind a test's name; nothing if the sources do not tell.
std::optional<Operator> operatorOf(const GeneratedTest& test);

/// Appends `xfail()` or `skip()` entries to a collection that the test gives to `skipOps`.
std::vector<Proposal> proposeOpEntries(std::span<const Target> targets, const std::string& reason);

} // namespace crosshatch
