#include "app/usecases/results/stored_runs.h"
#include "tests/importers/results/opening_test.h"

namespace crosshatch {
namespace {

class ImportSettings : public OpeningTest {
protected:
    const std::string m_report = pytestReport({{"test_a.py::T::test_a"}});
};

TEST_F(ImportSettings, OverrideColumnsRowsAndTheReference)
{
    const PackedFiles files{
        {"crosshatch.toml",
         "\xEF\xBB\xBFreference = 'rocm'\r\nbackends = ['Acme']\r\nprefixes = ['vendor/tests']\r\n"
         "[columns]\r\n'z*/cpu' = 'cpu/nightly'\r\n'cpu' = 'unused'\r\n[aliases]\r\nMI300 = "
         "'rocm'\r\n"},
        {"zed/cpu/a.xml", m_report},
        {"mi300-node/a.xml", m_report},
        {"a.xml", pytestReport({{"vendor/tests/test_a.py::TACME::test_a_acme"}})}};

    for (const auto& bundle : {files, {{"a.zip", packed("zip", files)}}}) {
        EXPECT_THAT(open(bundle), UnorderedElementsAre("test_a cpu/nightly pass",
                                                       "test_a rocm pass", "test_a acme pass"));
        EXPECT_EQ(m_matrix->rowCount(), 1U);
        EXPECT_EQ(m_matrix->head().facts.referenceBackend, "rocm");
    }
}

TEST_F(ImportSettings, AreFoundAboveTheBundleUnlessOthersAreGiven)
{
    const auto above = m_folder.write("crosshatch.toml", "[aliases]\ncpu = 'host'");
    const auto given = m_folder.write("other.toml", "[aliases]\ncpu = 'arm'");

    EXPECT_THAT(open("cpu/a.xml", m_report), ElementsAre("test_a host pass"));
    EXPECT_THAT(m_summary.configurations, ElementsAre(above));
    EXPECT_THAT(crosshatch({"import", m_folder / "run1", "--config", given}).out,
                HasSubstr("arm: from"));
}

TEST_F(ImportSettings, AMistakeIsReportedWithItsLineAndStopsTheImport)
{
    for (const auto& [text, message] :
         PackedFiles{{"\n[columns\n", ":2: "},
                     {"\n\nrefrence = 'cpu'", ":3: unknown setting \"refrence\""},
                     {"prefixes = 'a'", ":1: prefixes must be a list"},
                     {"[columns]\na = 1", ":2: the column for \"a\""},
                     {"[columns]\nlinux.gpu = 'a'", ":2: put a name with dots"},
                     {"[aliases]\nreference = 'a'", ":2: reference must stand above"}}) {
        const PackedFiles files{{"crosshatch.toml", text}, {"a.xml", m_report}};
        EXPECT_THAT(errorOf([&] { open(files); }), HasSubstr("crosshatch.toml" + message));
    }
    EXPECT_THAT(listRuns(m_store), IsEmpty());
}

} // namespace
} // namespace crosshatch
