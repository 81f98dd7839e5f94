#pragma once

#include "models/trial/verdict.h"

#include <filesystem>
#include <map>

namespace crosshatch {

/// A trial with all that its folder is to hold.
struct PlannedTrial {
    Trial trial;
    /// The new text of each of its edits; empty for one that deletes a file.
    std::vector<std::string> editedTexts;
    /// By path: digestOfSource() of each file that a checkout must have as it is.
    std::map<std::string, std::string> sources;
    /// How many of the selected cells were left alone as guards.
    std::size_t guardedCells = 0;
    std::vector<Diagnostic> warnings;
};

/// The runner of packaging/trial, by path. The build defines it.
std::map<std::string_view, std::string_view> runnerFiles();

bool isTrialFolder(const std::filesystem::path& folder);

/// Runs nothing. Throws Error, and writes nothing, unless the folder is missing, empty, or a trial
/// that has no results or is the same one.
void writeTrial(const PlannedTrial& planned, const std::filesystem::path& folder);

/// Throws Error if the folder is no trial, or a damaged one. It runs nothing.
Trial readTrial(const std::filesystem::path& folder);
TrialResults readTrialResults(const std::filesystem::path& folder, const Trial& trial);

} // namespace crosshatch
