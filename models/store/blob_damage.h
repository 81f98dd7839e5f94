#pragma once

#include "models/domain/error.h"
#include "models/store/byte_stream.h"
#include "models/store/sqlite.h"

namespace crosshatch {

/// Calls `decode`, and turns a DamagedBlob into an Error that names the store.
template <typename Decode>
auto reportingDamage(const Database& database, Decode decode)
{
    try {
        return decode();
    } catch (const DamagedBlob& damage) {
        throw Error(database.path(), std::string("the store is damaged: ") + damage.what());
    }
}

} // namespace crosshatch
