#pragma once

#include "importers/history/origin_memory.h"

#include <span>

namespace crosshatch {

/// The commit since which each site has stood, through reformatting, renames and moves. The sites
/// of a file go through its history together.
std::vector<Origin> findOrigins(FileHistory& history, std::span<const Location> sites,
                                const OriginMemory& memory = {}, const std::stop_token& stop = {});

} // namespace crosshatch
