#pragma once

#include "models/patch/style.h"

namespace crosshatch {

/// A JSON list of disabled tests, whose keys are "test (__main__.Class)".
struct JsonListKind {
    /// That of its rules.
    std::string_view name;
    /// For a repository that has none yet.
    std::string_view usualPath;
    /// The class in a target's key; nothing if no key can name the target.
    std::optional<std::string> (*classOf)(const Target& target);
    /// As JSON, for the targets of one key.
    std::string (*valueOf)(const Targets& targets);
};

std::vector<Silencing> writeJsonEntries(const Targets& targets, const StyleContext& context,
                                        const JsonListKind& kind);
void requireJsonName(const std::string& path);

/// In ASCII, as Python's `json` writes it: these files are opened in the locale's encoding.
std::string asciiJsonString(std::string_view text);

} // namespace crosshatch
