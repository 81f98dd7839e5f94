// Linked into each program that uses jemalloc.

#include <malloc.h>

// Memory that one step has freed goes back before the next takes its own. The window's jobs run on
// many threads in turn, and an arena for each would keep its own free memory.
#ifdef ALLOCATOR_OF_WINDOW
__attribute__((visibility("default"))) const char* malloc_conf = "dirty_decay_ms:100,narenas:1";
#else
__attribute__((visibility("default"))) const char* malloc_conf = "dirty_decay_ms:100";
#endif

// conda-forge's jemalloc lacks this one function. Qt would take memory from glibc's, and then crash
// in jemalloc's free().
__attribute__((visibility("default"))) void* aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}
