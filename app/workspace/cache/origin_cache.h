#pragma once

#include "app/workspace/cache/disk_cache.h"
#include "importers/history/origin_memory.h"

namespace crosshatch {

OriginMemory originMemoryIn(const DiskCache& disk);

} // namespace crosshatch
