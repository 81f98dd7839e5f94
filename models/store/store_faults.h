#pragma once

#include "models/domain/error.h"
#include "models/store/byte_stream.h"
#include "models/store/sqlite.h"

namespace crosshatch {

/// The fault is in the file's contents, and not in the disk or the permissions.
class DamagedStore : public Error {
public:
    DamagedStore(const std::string& path, const std::string& damage);
};

/// What an error says about the store at `path`, without the path and the advice.
std::string damageIn(const Error& error, const std::string& path);

/// Words a failure of SQLite for the user. `systemError` is errno just after it.
[[noreturn]] void throwStoreFault(const std::string& path, int status, int systemError,
                                  const std::string& detail);

/// Calls `decode`, and turns a DamagedBlob into a DamagedStore.
template <typename Decode>
auto reportingDamage(const Database& database, Decode decode)
{
    try {
        return decode();
    } catch (const DamagedBlob& damage) {
        throw DamagedStore(database.path(), damage.what());
    }
}

} // namespace crosshatch
