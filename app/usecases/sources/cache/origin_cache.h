#pragma once

#include "app/usecases/sources/cache/disk_cache.h"
#include "importers/history/origin_memory.h"

namespace crosshatch {

OriginMemory originMemoryIn(const DiskCache& disk);

} // namespace crosshatch
