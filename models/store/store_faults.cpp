#include "models/store/store_faults.h"

#include "models/domain/text.h"

#include <sqlite3.h>

#include <system_error>

namespace crosshatch {
namespace {

constexpr const char* damagePreamble = "the store is damaged: ";
constexpr const char* rescueAdvice = "; `crosshatch store rescue NEW-FILE` saves what can be read";

} // namespace

DamagedStore::DamagedStore(const std::string& path, const std::string& damage)
    : Error(path, damagePreamble + damage + rescueAdvice)
{
}

std::string damageIn(const Error& error, const std::string& path)
{
    std::string text = error.what();
    for (const std::string& part :
         {path + ": ", std::string(damagePreamble), std::string(rescueAdvice)}) {
        if (const auto at = text.find(part); at != std::string::npos)
            text.erase(at, part.size());
    }
    return text;
}

void throwStoreFault(const std::string& path, int status, int systemError,
                     const std::string& detail)
{
    const auto cause =
        systemError == 0 ? detail : lowered(std::generic_category().message(systemError));
    const bool isOutOfRoom = systemError == ENOSPC || systemError == EFBIG || systemError == EDQUOT;
    if (status == SQLITE_FULL || (status == SQLITE_IOERR && isOutOfRoom)) {
        throw Error(path, "no room to write (" + (isOutOfRoom ? cause : detail)
                              + "); what was stored before is whole");
    }
    switch (status) {
    case SQLITE_CORRUPT:
        throw DamagedStore(path, detail);
    case SQLITE_NOTADB:
        throw Error(path, "not a Crosshatch store; name another file with --store. If it was one, "
                          "`crosshatch store rescue NEW-FILE` looks for its notes");
    case SQLITE_READONLY:
        throw Error(path, "cannot be changed, because it or its folder is read-only");
    case SQLITE_BUSY:
        throw Error(path, "another program is still writing to the store");
    case SQLITE_CANTOPEN:
        throw Error(path, "cannot be opened or created; check that it is a file, and that neither "
                          "it nor its folder is read-only or full");
    case SQLITE_IOERR:
        throw Error(path, "cannot be read or written: " + cause);
    default:
        throw Error(path, "cannot use the store: " + detail);
    }
}

} // namespace crosshatch
