#include "models/domain/paths.h"

#include "models/domain/error.h"
#include "models/domain/text.h"

namespace crosshatch {

std::filesystem::path plainAbsolute(const std::filesystem::path& path)
{
    const auto absolute = std::filesystem::absolute(path).lexically_normal();
    return absolute.has_filename() ? absolute : absolute.parent_path();
}

void requireFolder(const std::filesystem::path& path)
{
    std::error_code failure;
    if (!std::filesystem::is_directory(path, failure))
        throw Error(path.string(), failure ? lowered(failure.message()) : "not a folder");
}

} // namespace crosshatch
