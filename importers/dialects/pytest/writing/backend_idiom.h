#pragma once

#include "models/patch/style.h"

namespace crosshatch {

/// How the skips of a module name a backend, where they use the project's own functions for that.
struct BackendIdiom {
    /// A decorator that skips on the backends that it is given, as in `@avoid_on("tpu")`.
    std::string decorator;
    /// A function that tells whether the run is on one of them, as in `runs_on(["tpu"])`.
    std::string question;
    bool asksWithList = false;

    /// The question, put for one backend. Empty if there is none.
    std::string condition(const std::string& quotedBackend) const;
};

/// It is learned from what the sites do, and never from what their functions are called.
const BackendIdiom& backendIdiomOf(const SourceFilePtr& file, const StyleContext& context);

/// A mark of the project's that acts on the backends that it is given.
struct BackendMark {
    std::string name;
    /// As the test's id or its column spells it.
    std::string backend;
    bool takesReason = false;
};

/// The one with the target's effect that its module uses most. Nothing if none would act on it.
std::optional<BackendMark> backendMarkFor(const Target& target, const ModuleOutline& module,
                                          SyntaxTrees& syntax);

} // namespace crosshatch
