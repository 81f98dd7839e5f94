#include <malloc.h>

// conda-forge's jemalloc lacks this one function. Qt would take memory from glibc's, and then crash
// in jemalloc's free().
__attribute__((visibility("default"))) void* aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}
