#pragma once

#include "models/store/project_table.h"

#include <functional>

namespace crosshatch {

/// What the rules ask of a git repository on this machine. What takes long is a function.
struct Checkout {
    /// Empty for a bare repository.
    std::string workingTree;
    /// The addresses of origin and then of upstream, and its git folder.
    ProjectMarks marks;
    bool isShallow = false;
    /// The id may be abbreviated.
    std::function<bool(const std::string& id)> hasCommit;
    /// HEAD and its first parents. Those of a shallow clone's local origin follow.
    std::function<std::vector<std::string>()> history;
    /// Without their folders.
    std::function<std::set<std::string, std::less<>>()> trackedFileNames;
};

} // namespace crosshatch
