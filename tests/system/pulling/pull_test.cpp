#include "tests/system/pulling/pull_test.h"

#include "app/usecases/results/stored_runs.h"
#include "tests/support/paths.h"

#include <cstdlib>

namespace crosshatch {

PullTest::PullTest()
{
    for (const char* name : {"GITHUB_TOKEN", "GH_TOKEN", "CROSSHATCH_HUD_TOKEN", "CLICKHOUSE_USER",
                             "CLICKHOUSE_PASSWORD"})
        unsetenv(name);
    for (const char* name :
         {"CROSSHATCH_GITHUB_URL", "CROSSHATCH_HUD_URL", "CROSSHATCH_CLICKHOUSE_URL"})
        setenv(name, m_service.url().c_str(), 1);
    setenv("no_proxy", "*", 1);
    setenv("XDG_CACHE_HOME", (m_folder / "cache").c_str(), 1);
    m_options.retries.firstPause = std::chrono::milliseconds(1);
}

std::string PullTest::pullError() const
{
    return errorOf([this] { pull(); });
}

std::vector<std::string> PullTest::outcomesOf(const std::string& run) const
{
    return outcomesIn(*loadMatrix(m_store, "", run));
}

std::string PullTest::zipOf(const std::string& name, const std::string& contents) const
{
    const ScratchFolder folder;
    folder.write(name, contents);
    runProgram({cmakeProgram(), "-E", "chdir", folder.path(), cmakeProgram(), "-E", "tar", "cf",
                "out.zip", "--format=zip", name});
    return contentsOf(folder / "out.zip");
}

std::string PullTest::zipOf(const ReportedCases& cases) const
{
    return zipOf("junit.xml", pytestReport(cases));
}

std::string warningsOf(const PullSummary& summary)
{
    std::string text;
    for (const Diagnostic& warning : summary.warnings)
        text += warning.text() + "\n";
    return text;
}

} // namespace crosshatch
