#include "models/files/folder_lock.h"

#include "models/domain/error.h"
#include "models/domain/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace crosshatch {

FolderLock::FolderLock(const std::filesystem::path& folder)
    : m_descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC))
{
    while (m_descriptor < 0 || flock(m_descriptor, LOCK_EX) != 0) {
        if (m_descriptor >= 0 && errno == EINTR)
            continue;
        const auto cause = lowered(std::generic_category().message(errno));
        if (m_descriptor >= 0)
            close(m_descriptor);
        throw Error(folder.string(), "cannot be locked: " + cause);
    }
}

FolderLock::~FolderLock()
{
    close(m_descriptor);
}

} // namespace crosshatch
