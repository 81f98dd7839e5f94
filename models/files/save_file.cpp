#include "models/files/save_file.h"

#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/files/deferred_signals.h"

#include <unistd.h>

#include <fstream>
#include <optional>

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
    // Ctrl-C would leave the unfinished file behind. A write to a pipe may wait for ever, though.
    std::optional<DeferredSignals> uninterrupted;
    if (!inPlace)
        uninterrupted.emplace();

    std::ofstream file(written, std::ios::binary);
    if (file && fs::is_regular_file(status))
        fs::permissions(written, status.permissions(), failure);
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

fs::path destinationOf(const fs::path& path)
{
    constexpr int mostLinks = 40;
    std::error_code failure;
    fs::path target = fs::absolute(path, failure);
    for (int links = 0; links < mostLinks && fs::is_symlink(target, failure); ++links)
        target = target.parent_path() / fs::read_symlink(target, failure);
    const fs::path real = fs::weakly_canonical(target, failure);
    return failure ? target : real;
}

} // namespace crosshatch
