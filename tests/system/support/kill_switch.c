// Preloaded into the program under test. It sends that program SIGKILL at the write, sync or
// truncation that $KILL_AT_WRITE counts to, so that each test tries the same moments every time.

#define _GNU_SOURCE
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int isLastWrite(void)
{
    static atomic_long writes;
    const char* last = getenv("KILL_AT_WRITE");
    return last && ++writes == atol(last);
}

ssize_t pwrite64(int file, const void* bytes, size_t size, off64_t offset)
{
    const int dies = isLastWrite();
    const ssize_t written = syscall(SYS_pwrite64, file, bytes, dies ? size / 2 : size, offset);
    if (dies)
        raise(SIGKILL);
    return written;
}

int fdatasync(int file)
{
    if (isLastWrite())
        raise(SIGKILL);
    return (int)syscall(SYS_fdatasync, file);
}

int ftruncate64(int file, off64_t size)
{
    if (isLastWrite())
        raise(SIGKILL);
    return (int)syscall(SYS_ftruncate, file, size);
}
