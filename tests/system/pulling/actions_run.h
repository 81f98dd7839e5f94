#pragma once

#include "tests/system/pulling/pull_test.h"

namespace crosshatch {

/// Run 7 of acme/widgets, in the shapes of GitHub's REST documentation.
class ActionsRunTest : public PullTest {
protected:
    ActionsRunTest();

    /// Offers the download, by way of a signed link to the storage, and returns the list's item.
    std::string artifact(int id, const std::string& name, const std::string& zip,
                         std::size_t listedSize = 0);
    /// One page for each text, which holds its items.
    void listPages(const std::vector<std::string>& pages);
    /// The run has one artifact, number 1, in which test_a passes on cpu.
    void offerOnePass();

    const std::string m_run = "/repos/acme/widgets/actions/runs/7";
    const std::string m_about = R"({"id":7,"status":"completed","head_sha":")" + headCommit + "\"}";
    const std::string m_onePass = zipOf({{"test_a.py::T::test_a"}});
};

} // namespace crosshatch
