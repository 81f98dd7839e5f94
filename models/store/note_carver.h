#pragma once

#include "models/domain/note.h"

#include <filesystem>
#include <vector>

namespace crosshatch {

/// The notes on any page of a store's file or log, found without its header, schema or trees.
/// A cell's note may come more than once, and one that was deleted may be among them.
std::vector<Note> carveNotes(const std::filesystem::path& storeFile);

} // namespace crosshatch
