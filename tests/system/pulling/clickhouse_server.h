#pragma once

#include "tests/system/support/child_process.h"
#include "tests/system/support/mock_server.h"

namespace crosshatch {

/// A real, empty server on loopback, with the HUD's tables as far as version 18 has their types.
/// The user "default" has no password, and "reader" has "s3cret" and may only read. A query of
/// "frugal" fails if it reads more than 1,000 rows.
class ClickHouseServer {
public:
    /// Whether packaging/unpack-clickhouse has run.
    static bool isUnpacked();

    ClickHouseServer();

    std::string url() const { return m_port.url(); }
    void execute(const std::string& sql) const;

private:
    ScratchFolder m_folder;
    ReservedPort m_port;
    ChildProcess m_process;
};

} // namespace crosshatch
