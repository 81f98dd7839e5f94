#include "models/domain/freed_memory.h"

#include <cstddef>

// jemalloc's, which only the programs link, and not under a sanitizer.
extern "C" [[gnu::weak]] int mallctl(const char* name, void* old, std::size_t* oldSize, void* given,
                                     std::size_t givenSize);

namespace crosshatch {

void returnFreedMemory()
{
    // 4096 stands for all arenas.
    if (mallctl)
        mallctl("arena.4096.purge", nullptr, nullptr, nullptr, 0);
}

} // namespace crosshatch
