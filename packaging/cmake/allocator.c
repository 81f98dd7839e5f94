// Linked into each program that uses jemalloc.

#include <malloc.h>
#include <string.h>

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

// jemalloc zeroes a large block by giving its pages back to the kernel. libgit2 then fills every
// one of them, and the page faults cost half as much as the unpacking.
__attribute__((visibility("default"))) void* calloc(size_t count, size_t size)
{
    void* block = reallocarray(NULL, count, size);
    // The compiler would turn malloc and memset back into a call of this function.
    if (block)
        explicit_bzero(block, count * size);
    return block;
}
