#include "app/workspace/save_file.h"

#include "models/domain/error.h"
#include "models/domain/text.h"

#include <unistd.h>

#include <fstream>

namespace crosshatch {

namespace fs = std::filesystem;

void saveFile(const fs::path& path, std::string_view bytes)
{
    // Renaming over a link or a device such as /dev/stdout would replace it.
    std::error_code failure;
    const auto status = fs::symlink_status(path, failure);
    const bool inPlace = fs::exists(status) && !fs::is_regular_file(status);
    const fs::path written =
        inPlace ? path : fs::path(path.string() + "." + std::to_string(getpid()) + ".part");

    std::ofstream file(written, std::ios::binary);
    file.write(bytes.data(), std::ssize(bytes));
    file.close();
    failure = file ? std::error_code() : std::error_code(errno, std::generic_category());
    if (!failure && !inPlace)
        fs::rename(written, path, failure);
    if (!failure)
        return;
    const auto cause = lowered(failure.message());
    if (!inPlace)
        fs::remove(written, failure);
    throw Error(path.string(), "cannot be written: " + cause);
}

} // namespace crosshatch
