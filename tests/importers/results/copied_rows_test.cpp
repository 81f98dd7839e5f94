#include "app/usecases/results/load_history.h"
#include "app/usecases/results/stored_runs.h"
#include "models/store/store.h"
#include "models/suite/copied_tests.h"
#include "models/triage/cell_keys.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

#include <array>

#include <tuple>

namespace crosshatch {
namespace {

class CopiedRows : public StoreTest {
protected:
    static Jobs copies(Outcome onGpu)
    {
        const ReportedCase onCpu{"test_a.py::DynCpuTests::test_abs_dyn_cpu"};
        return {{"cpu", {onCpu}},
                {"cuda", {onCpu, {"test_a.py::DynGPUTests::test_abs_dyn_cuda", onGpu}}}};
    }

    /// The run "old" is `copies(Outcome::Pass)`, as it was stored when each copy had its own row.
    void restoreOlderStore() const
    {
        Database(m_store).execute(
            contentsOf(sourcePath("tests/fixtures/stores/version-4-copies.sql")).c_str());
    }
};

TEST_F(CopiedRows, OnlyANameThatEndsInTheDeviceOfItsClassIsACopy)
{
    for (const auto& [className, name, row] :
         std::vector<std::tuple<std::string, std::string, std::string>>{
             {"CpuTests", "test_abs_cpu", "Tests.test_abs"},
             {"GPUTests", "test_to_cuda_xpu", "Tests.test_to_cuda"},
             {"FusionCudaTest", "test_a_cuda", "FusionTest.test_a"},
             {"AOTITestCompatibleGpu", "test_a_mps", "AOTITestCompatible.test_a"},
             {"PointerTestGPU", "test_a_cuda", "PointerTest.test_a"},
             {"GPUTests", "test_a_cpu", ""},
             {"CpuTests", "test_cpu", ""},
             {"CpuTests", "test_cpu_only", ""},
             {"CudaReproTests", "test_a_cuda", ""},
             {"TestCuda", "test_a_cuda", ""},
             {"TestCommonCUDA", "test_a_cuda", ""}}) {
        const auto shared = sharedRowOf(className, name);
        EXPECT_EQ(shared ? shared->className + "." + shared->name : "", row) << className;
    }
}

TEST_F(CopiedRows, CopiesShareARowAndKeepTheirReportedNames)
{
    const auto matrix = matrixOf(copies(Outcome::Fail));

    EXPECT_THAT(outcomesIn(*matrix),
                UnorderedElementsAre("test_abs_dyn cpu pass", "test_abs_dyn cuda fail",
                                     "test_abs_dyn_cpu cuda pass"));
    EXPECT_EQ(matrix->reported(cellNamed(*matrix, "test_abs_dyn", "cuda")).nodeId(),
              "test_a.py::DynGPUTests::test_abs_dyn_cuda");
}

TEST_F(CopiedRows, AnOlderRunComparesInBothDirectionsAndIsInTheHistory)
{
    restoreOlderStore();
    importBundle("new", copies(Outcome::Fail));

    const auto forward = loadMatrix(m_store, "old", "new");
    EXPECT_THAT(changesIn(*forward), ElementsAre("test_abs_dyn cuda regression"));
    EXPECT_THAT(changesIn(*loadMatrix(m_store, "new", "old")),
                ElementsAre("test_abs_dyn_cuda cuda fixed"));
    const std::array cells{cellNamed(*forward, "test_abs_dyn", "cuda")};
    EXPECT_EQ(loadHistories(m_store, *forward, cells, {}, {}).at(0).entries.at(0).outcome,
              Outcome::Pass);
}

TEST_F(CopiedRows, ANoteIsFoundUnderEitherName)
{
    restoreOlderStore();
    importBundle("new", copies(Outcome::Fail));
    const std::array keys{CellKey{"test_a.py", "", "DynGPUTests", "test_abs_dyn_cuda", "cuda"},
                          CellKey{"test_a.py", "", "DynTests", "test_abs_dyn", "cuda"}};

    for (const auto& [run, row] : std::map<std::string, std::string>{{"old", "test_abs_dyn_cuda"},
                                                                     {"new", "test_abs_dyn"}}) {
        const auto matrix = loadMatrix(m_store, "", run);
        const auto isThere = testing::Field(&LocatedKey::at, cellNamed(*matrix, row, "cuda"));
        EXPECT_THAT(locateKeys(*matrix, keys), ElementsAre(isThere, isThere)) << run;
    }
}

TEST_F(CopiedRows, AColumnThatIsAddedToAnOlderRunJoinsItsRows)
{
    restoreOlderStore();
    importBundle("old", {{"xpu", {{"test_a.py::DynGPUTests::test_abs_dyn_xpu", Outcome::Fail}}}});

    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "old")),
                UnorderedElementsAre("test_abs_dyn cpu pass", "test_abs_dyn cuda pass",
                                     "test_abs_dyn xpu fail", "test_abs_dyn_cpu cuda pass"));
}

} // namespace
} // namespace crosshatch
