#include "models/files/locations.h"

#include "models/domain/error.h"

#include <cstdlib>

namespace crosshatch {
namespace {

std::filesystem::path fromEnvironment(const char* variable)
{
    const char* value = std::getenv(variable);
    return value ? value : "";
}

std::filesystem::path ownFolder(const char* variable, const char* underHome)
{
    // The XDG specification says to ignore a relative path.
    if (const auto base = fromEnvironment(variable); base.is_absolute())
        return base / "crosshatch";
    if (const auto home = fromEnvironment("HOME"); !home.empty())
        return home / underHome / "crosshatch";
    throw Error(std::string("neither $") + variable
                + " nor $HOME is set, so there is no folder for Crosshatch's files");
}

} // namespace

std::filesystem::path storePath(const std::filesystem::path& named)
{
    const auto given = named.empty() ? fromEnvironment("CROSSHATCH_STORE") : named;
    return given.empty() ? ownFolder("XDG_DATA_HOME", ".local/share") / "store.db" : given;
}

std::filesystem::path cacheFolder()
{
    return ownFolder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path settingsFolder()
{
    return ownFolder("XDG_CONFIG_HOME", ".config");
}

} // namespace crosshatch
