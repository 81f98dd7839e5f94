#pragma once

#include "models/patch/proposal.h"

namespace crosshatch {

/// Whether a decorator can make the test an expected failure on its device alone.
bool canExpectFailure(const GeneratedTest& test);

/// Puts decorators directly above the test's `def`, or above its class.
std::vector<Proposal> proposeDecorators(std::span<const Target> targets, const std::string& reason);

} // namespace crosshatch
