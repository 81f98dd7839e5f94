#include "tests/app/usecases/review_test.h"

namespace crosshatch {

std::string ReviewTest::commitTests(const std::string& code, const std::string& path) const
{
    return m_repository.commit(
        {{path,
          "import unittest\nimport torch\nfrom flags import FAST, FLASH\n"
          "from torch.testing._internal.common_device_type import instantiate_device_type_tests\n"
              + code}});
}

void ReviewTest::startChange()
{
    m_sources.baseRevision = m_repository.git({"rev-parse", "HEAD"});
    m_repository.commit({{"other.py", "x = 1\n"}});
}

void ReviewTest::review(const Jobs& base, const Jobs& head)
{
    if (!m_sources.head.revision.empty())
        m_repository.commit({{"other.py", "x = 2\n"}});
    m_matrix = comparisonOf(base, head);
    m_review = reviewChange(*m_matrix, m_sources);
}

std::vector<std::string> ReviewTest::describe(const Review& review) const
{
    std::vector<std::string> lines;
    for (const Finding& finding : review.findings) {
        for (const CellAddress at : finding.cells) {
            lines.push_back(std::string(nameOf(finding.kind)) + " " + m_matrix->reported(at).name
                            + " " + m_matrix->columns()[at.column].name);
        }
    }
    return lines;
}

std::vector<std::string> ReviewTest::found() const
{
    return describe(m_review);
}

std::vector<std::string> ReviewTest::foundWithoutSources() const
{
    return describe(reviewChange(*m_matrix, {}));
}

const Finding& ReviewTest::onlyFinding() const
{
    if (m_review.findings.size() != 1)
        throw std::runtime_error(std::to_string(m_review.findings.size()) + " findings, not one");
    return m_review.findings.front();
}

std::vector<std::string> ReviewTest::findingSources() const
{
    std::vector<std::string> texts;
    for (const FindingSource& findingSource : onlyFinding().findingSources)
        texts.push_back(std::string(findingSource.role) + ": "
                        + std::string(findingSource.location.text()));
    return texts;
}

} // namespace crosshatch
