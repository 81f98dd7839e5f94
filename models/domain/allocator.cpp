#include "models/domain/allocator.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace crosshatch {

void tuneAllocator()
{
#ifdef __GLIBC__
    // By default this limit grows with each large block that is freed, and later ones then leave
    // holes in the heap: a quarter of the memory of an import.
    mallopt(M_MMAP_THRESHOLD, 512 * 1024);
#endif
}

void tuneAllocatorForLongUse()
{
    tuneAllocator();
#ifdef __GLIBC__
    // Or each thread that once loaded a run would keep that much memory for itself.
    mallopt(M_ARENA_MAX, 2);
#endif
}

} // namespace crosshatch
