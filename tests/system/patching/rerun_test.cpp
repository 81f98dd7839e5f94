#include "app/usecases/results/stored_runs.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

/// Patches a small suite, runs it again under pytest on three pretended devices, and compares.
class PatchedSuite : public StoreTest {
protected:
    PatchedSuite() { std::filesystem::copy(m_fixture / "suite", m_checkout.path()); }

    void runSuite(const std::string& run)
    {
        const auto commit = m_checkout.commit({});
        for (const std::string device : {"cpu", "cuda", "xpu"}) {
            const Finished finished =
                runProgram({"env", "-i", "-C", m_checkout.path(), "TEST_DEVICE=" + device,
                            "PYTHONPATH=" + (m_fixture / "packages").string(),
                            "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", pythonProgram(), "-B", "-m",
                            "pytest", "-p", "no:cacheprovider", "-o", "junit_family=xunit1",
                            "--junitxml", m_folder / run / device / "junit.xml"});
            ASSERT_TRUE(std::filesystem::exists(m_folder / run / device) && finished.status <= 1)
                << finished.out;
        }
        ASSERT_EQ(crosshatch({"import", m_folder / run, "--run", run, "--commit", commit}).status,
                  0);
    }

    /// "name device outcome" for each cell whose outcome the patch changes.
    std::vector<std::string> changedBy(std::vector<std::string> arguments)
    {
        runSuite("head");
        arguments.insert(arguments.begin() + 1, {"head", "--repo", m_checkout.path()});
        arguments.insert(arguments.begin(), "patch");
        m_patch = crosshatch(arguments);
        EXPECT_EQ(m_patch.status, 0) << m_patch.err;
        m_checkout.apply(m_patch.out);
        runSuite("patched");

        const auto matrix = loadMatrix(m_store, "head", "patched");
        std::vector<std::string> changes;
        for (CellAddress at; at.row < matrix->rowCount(); ++at.row) {
            for (at.column = 0; at.column < matrix->columnCount(); ++at.column) {
                if (const Outcome now = matrix->after(at).outcome;
                    now != matrix->before(at).outcome)
                    changes.push_back(matrix->reported(at).name + " "
                                      + matrix->columns()[at.column].name + " "
                                      + std::string(nameOf(now)));
            }
        }
        return changes;
    }

    const std::filesystem::path m_fixture = sourcePath("tests/system/patching");
    ScratchRepository m_checkout;
    Finished m_patch;
};

TEST_F(PatchedSuite, SkipSilencesTheRedCellsOfOneDevice)
{
    EXPECT_THAT(changedBy({"skip", "--device", "xpu", "--reason", "it's \"wrong\"\\"}),
                UnorderedElementsAre("test_wrong_on_xpu xpu skip", "test_mixes_devices xpu skip",
                                     "test_offset xpu skip", "test_fits xpu skip",
                                     "test_queue_starts_empty xpu skip",
                                     "test_layouts[sparse] xpu skip", "test_sizes[2] xpu skip",
                                     "test_shapes[by \"column\"-2] xpu skip"))
        << m_patch.err << m_patch.out;
}

TEST_F(PatchedSuite, XfailExpectsFailuresAndSkipsWhatFailsInSetUp)
{
    EXPECT_THAT(changedBy({"xfail", "--device", "xpu"}),
                UnorderedElementsAre("test_wrong_on_xpu xpu xfail", "test_mixes_devices xpu xfail",
                                     "test_offset xpu skip", "test_fits xpu xfail",
                                     "test_queue_starts_empty xpu skip",
                                     "test_layouts[sparse] xpu xfail", "test_sizes[2] xpu xfail",
                                     "test_shapes[by \"column\"-2] xpu xfail"))
        << m_patch.err << m_patch.out;
    EXPECT_THAT(m_patch.err, HasSubstr("test_offset on xpu: needs a skip instead"));
}

TEST_F(PatchedSuite, UnskipFreesWhatIsStaleAndKeepsWhatCudaNeeds)
{
    EXPECT_THAT(changedBy({"unskip"}), UnorderedElementsAre("test_mended_everywhere cpu pass",
                                                            "test_mended_everywhere cuda pass",
                                                            "test_mended_everywhere xpu pass",
                                                            "test_mended_on_xpu xpu pass"))
        << m_patch.err << m_patch.out;
}

TEST_F(PatchedSuite, RestoreGuardPutsBackTheVeryLines)
{
    runSuite("base");
    const auto guarded = contentsOf(m_checkout / "test_classes.py");
    const auto guard = guarded.find("    @unittest.skipUnless");
    m_checkout.write("test_classes.py",
                     guarded.substr(0, guard) + guarded.substr(guarded.find('\n', guard) + 1));

    EXPECT_THAT(changedBy({"restore-guard", "--base", "base"}),
                UnorderedElementsAre("test_flash cpu skip", "test_flash xpu skip"))
        << m_patch.err << m_patch.out;
    EXPECT_EQ(contentsOf(m_checkout / "test_classes.py"), guarded);
}

TEST_F(PatchedSuite, GeneralizeRepairsTheMismatchAndLeavesTheCpuAlone)
{
    EXPECT_THAT(changedBy({"generalize"}),
                UnorderedElementsAre("test_mixes_devices cuda pass", "test_mixes_devices xpu pass"))
        << m_patch.err << m_patch.out;
}

} // namespace
} // namespace crosshatch
