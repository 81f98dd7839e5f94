#pragma once

#include "models/domain/generated_test.h"
#include "models/patch/imports.h"

namespace crosshatch {

/// A cell to silence.
struct Target {
    GeneratedTest test;
    /// Skip or XFail.
    Effect effect = Effect::Skip;
    /// It failed before any test of its class ran, so only a skip of the class helps.
    bool failedInClassSetUp = false;
    /// All that its `def` generates on its device is to be silenced in the same way.
    bool coversDevice = false;
    /// And the run has its `def` on no device where that is not so.
    bool coversAllDevices = false;
};

/// One way to silence the targets of one `def`. Whether it hides more is checked afterwards.
struct Proposal {
    std::vector<Edit> edits;
    std::vector<NeededImport> imports;
};

/// A way of writing skips. It gives its proposals best first, and none if it does not suit.
using Style = std::vector<Proposal> (*)(std::span<const Target> targets, const std::string& reason);

} // namespace crosshatch
