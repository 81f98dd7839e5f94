#include "models/domain/site_kind.h"

#include <mutex>
#include <set>
#include <string>

namespace crosshatch {

SiteKind lastingKind(std::string_view name, std::initializer_list<SiteTrait> traits)
{
    static std::mutex mutex;
    static std::set<std::string, std::less<>> names;
    const std::scoped_lock lock(mutex);
    const auto known = names.find(name);
    return {(known != names.end() ? *known : *names.emplace(name).first).c_str(), traits};
}

} // namespace crosshatch
