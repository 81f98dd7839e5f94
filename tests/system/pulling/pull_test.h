#pragma once

#include "app/usecases/pull/pull_runs.h"
#include "tests/support/store_test.h"
#include "tests/system/support/mock_server.h"

namespace crosshatch {

/// Points every service at a mock on loopback, and hides the user's tokens, proxy and cache.
class PullTest : public StoreTest {
protected:
    PullTest();

    PullSummary pull() const { return pullRuns(m_store, m_options); }
    std::string pullError() const;
    std::vector<std::string> outcomesOf(const std::string& run) const;
    std::string zipOf(const std::string& name, const std::string& contents) const;
    std::string zipOf(const ReportedCases& cases) const;

    MockServer m_service;
    /// Another host, which the service sends downloads on to.
    MockServer m_storage;
    PullOptions m_options;
};

std::string warningsOf(const PullSummary& summary);

inline const std::string headCommit(40, 'a');
inline const std::string baseCommit(40, 'b');
inline const std::string cudaJob = "linux-cuda13.0-py3.10 / test (default, 1, 1, linux.gpu)";
inline const std::string rocmJob = "linux-rocm-py3.10 / test (default, 1, 1, linux.gpu)";

} // namespace crosshatch
