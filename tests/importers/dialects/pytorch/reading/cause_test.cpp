#include "tests/importers/dialects/pytorch/reading/cause_test.h"

namespace crosshatch {

void CauseTest::writeTests(const std::string& code) const
{
    m_repository.write("test_a.py", "import unittest, pytest, torch\n"
                                    "from torch.testing._internal.common_device_type import *"
                                        + code);
}

std::vector<std::string> CauseTest::causesOf(const std::string& test, Outcome outcome,
                                             const std::string& message)
{
    return causesIn({{m_column, {{"test_a.py::" + test, outcome, message}}}}, "");
}

std::string CauseTest::skipOf(const std::string& test, const std::string& message)
{
    return causesOf(test, Outcome::Skip, message).front();
}

std::string CauseTest::xfailOf(const std::string& test)
{
    return causesOf(test, Outcome::XFail).front();
}

std::string CauseTest::absenceOf(const std::string& test)
{
    return causesIn({{"cpu", {{"test_a.py::" + test}}}, {m_column, {{"test_z.py::Z::test_z"}}}},
                    m_column)
        .front();
}

std::vector<std::string> CauseTest::causesIn(const Jobs& jobs, std::string_view column)
{
    // A store of its own, since one test asks about several runs.
    m_store = m_folder / (std::to_string(++m_asked) + ".db");
    const auto matrix = matrixOf(jobs);
    CellAddress at;
    while (!column.empty() && matrix->columns().at(at.column).name != column)
        ++at.column;
    Sources sources({m_repository.path(), "", m_sourceFolders}, "");
    const Explanation explanation = sources.explain(*matrix, at);
    m_warnings = sources.takeWarnings();
    if (explanation.causes.empty())
        return {"not resolved: " + explanation.unresolved};
    std::vector<std::string> lines;
    lines.reserve(explanation.causes.size());
    for (const Cause& cause : explanation.causes) {
        const Location& place = cause.site.location;
        lines.push_back((place.text().empty() ? place.file->path : std::string(place.text())) + ": "
                        + std::string(nameOf(cause.confidence)));
    }
    return lines;
}

} // namespace crosshatch
