#include "tests/system/pulling/clickhouse_server.h"

#include "importers/results/remote/connection.h"
#include "tests/support/paths.h"

namespace crosshatch {
namespace {

const std::string clickHouseProgram = sourcePath("build/clickhouse/usr/sbin/clickhouse-server");

std::string clickHouseUser(const std::string& name, const std::string& password)
{
    return "<" + name + "><password>" + password + "</password><profile>" + name
           + "</profile><quota>default</quota><networks><ip>127.0.0.1</ip></networks></" + name
           + ">";
}

/// It opens the HTTP port and no other.
std::string clickHouseConfiguration(const std::filesystem::path& data, int port)
{
    return "<yandex><logger><level>warning</level><console>1</console></logger>"
           "<listen_host>127.0.0.1</listen_host><http_port>"
           + std::to_string(port)
           + "</http_port>"
             "<path>"
           + data.string()
           + "/</path><timezone>UTC</timezone>"
             "<mark_cache_size>16777216</mark_cache_size>"
             "<profiles><default/><reader><readonly>1</readonly></reader>"
             "<frugal><max_rows_to_read>1000</max_rows_to_read></frugal></profiles>"
             "<users>"
           + clickHouseUser("default", "") + clickHouseUser("reader", "s3cret")
           + clickHouseUser("frugal", "")
           + "</users>"
             "<quotas><default/></quotas></yandex>";
}

} // namespace

bool ClickHouseServer::isUnpacked()
{
    return std::filesystem::exists(clickHouseProgram);
}

ClickHouseServer::ClickHouseServer()
    : m_process(
        {clickHouseProgram, "--config-file",
         m_folder.write("config.xml", clickHouseConfiguration(m_folder / "data", m_port.number()))})
{
    remote::Connection connection;
    waitUntil(
        [&] { return !m_process.isRunning() || connection.perform({url()}, {}).body == "Ok.\n"; });
    if (!m_process.isRunning())
        throw std::runtime_error("ClickHouse did not start: " + m_process.errorsSoFar());
    execute("CREATE TABLE default.workflow_job (id Int64, workflow_name String, name String, "
            "status String, head_sha String) ENGINE = MergeTree ORDER BY id");
    execute("CREATE DATABASE tests");
    const std::string events = " Nested(type String, message String, text String), ";
    execute("CREATE TABLE tests.all_test_runs (job_id Int64, workflow_id Int64, "
            "workflow_run_attempt Int32, invoking_file String, file String, classname String, "
            "name String, time Float32, failure"
            + events + "error" + events + "skipped" + events
            + "rerun Nested(message String, text String), time_inserted DateTime) "
              "ENGINE = MergeTree ORDER BY (job_id, name)");
}

void ClickHouseServer::execute(const std::string& sql) const
{
    const auto reply = remote::Connection().perform({.url = url(), .body = sql}, {});
    if (reply.status != 200)
        throw std::runtime_error(sql + ": " + reply.body + reply.breakdownText);
}

} // namespace crosshatch
