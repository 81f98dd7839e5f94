#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/edit_runs.h"
#include "models/domain/text.h"
#include "models/suite/device_parameters.h"
#include "models/triage/causes/tracing.h"
#include "tests/importers/results/opening_test.h"

namespace crosshatch {
namespace {

class DeviceParameters : public OpeningTest {
protected:
    /// A name that ends in "!" fails.
    static std::string reportOf(std::string_view names, int minute = 0)
    {
        ReportedCases cases;
        for (const auto name : split(names, " "))
            cases.push_back({"test_x.py::T::" + std::string(split(name, "!").front()),
                             name.ends_with('!') ? Outcome::Fail : Outcome::Pass});
        return pytestReport(cases, minute);
    }

    std::string cellsOf(const std::string& run) const
    {
        return joined(outcomesIn(*loadMatrix(m_store, "", run)), ", ");
    }

    void add(const std::string& run, const std::string& file, std::string_view names)
    {
        m_folder.write(file, reportOf(names));
        importRuns(m_store, {{{m_folder / file}, run}});
    }
};

TEST_F(DeviceParameters, OneCaseAloneFindsItsRowAndColumnAndKeepsItsReportedName)
{
    for (const auto& [name, cell] : std::vector<std::pair<std::string, std::string>>{
             {"t[cuda]", "t cuda"},
             {"t[cuda-3]", "t[3] cuda"},
             {"t[True-mps-0]", "t[True-0] mps"},
             {"t[-1-CPU]", "t[-1] cpu"},
             {"t[cuda--1]", "t[-1] cuda"},
             {"t[cuda:1-x]", "t[x] cuda:1"},
             {"t[device=xpu-x]", "t[x] xpu"},
             {"t[torch.float32-cpu]", "t[torch.float32] cpu"},
             {"t[jax.numpy-None]", "t[None] jax.numpy"},
             {"t[f-torch-cpu-float32]", "t[f-float32] torch-cpu"},
             {"t[None-numpy-None-None]", "t[None-None] numpy"},
             {"t[array_api_strict-device1-float32]", "t[float32] array_api_strict-device1"},
             {"t[cpu-cuda]", "t[cpu-cuda] default"},
             {"t[cpu-meta]", "t[cpu-meta] default"},
             {"t[numpy-torch]", "t[numpy-torch] default"},
             {"t[lazy]", "t[lazy] default"},
             {"t[float32-csr]", "t[float32-csr] default"},
             {"t[]", "t[] default"}}) {
        EXPECT_THAT(open("r.xml", reportOf(name)), ElementsAre(cell + " pass"));
        EXPECT_EQ(m_matrix->reported({0, 0}).name, name);
    }
}

TEST_F(DeviceParameters, AnUnknownBackendIsLearnedFromItsPlaceButNoDtypeOrLayoutIs)
{
    EXPECT_THAT(open("r.xml", reportOf("a[cpu-1] a[acme-1]! b[acme] c")),
                ElementsAre("a[1] acme fail", "a[1] cpu pass", "b acme pass", "c default pass"));
    EXPECT_THAT(m_summary.columns["acme"], ElementsAre("the test parameter \"acme\""));
    EXPECT_THAT(open("r.xml", reportOf("a[torch-cpu] a[torch-acme]")),
                ElementsAre("a torch-acme pass", "a torch-cpu pass"));
    for (const std::string other : {"None", "auto", "float32", "bf16", "sparse_csr", "3"})
        EXPECT_THAT(open("r.xml", reportOf("a[cpu] a[" + other + "]")),
                    ElementsAre("a cpu pass", "a[" + other + "] default pass"));
}

TEST_F(DeviceParameters, ShardsGiveTheSameRunInAnyOrder)
{
    add("one", "1.xml", "a[acme] b[acme]");
    add("one", "2.xml", "a[cpu]");
    add("other", "2.xml", "a[cpu]");
    add("other", "1.xml", "a[acme] b[acme]");
    EXPECT_EQ(cellsOf("one"), "a acme pass, a cpu pass, b acme pass");
    EXPECT_EQ(cellsOf("other"), cellsOf("one"));
}

TEST_F(DeviceParameters, TheMachineIsKeptBesideTheDevice)
{
    EXPECT_THAT(open({{"rocm/r.xml", reportOf("a[cpu]! a[cuda] b", 1)},
                      {"xpu/r.xml", reportOf("a[cpu] a[xpu] b", 2)}}),
                ElementsAre("a cpu/on-rocm fail", "a cpu/on-xpu pass", "a rocm pass", "a xpu pass",
                            "b rocm pass", "b xpu pass"));
    for (const auto& [column, machine] : {std::pair("cpu/on-rocm", "rocm"),
                                          {"cpu/on-xpu", "xpu"},
                                          {"rocm", "rocm"},
                                          {"xpu", "xpu"}}) {
        const NameForm* nameForm = m_matrix->nameForm(cellNamed(*m_matrix, "a", column));
        EXPECT_EQ(machineOf(column, nameForm->parameter), machine);
    }
    open("r.xml", reportOf("a[cuda] b[cpu]"));
    EXPECT_EQ(machineOf("cuda", m_matrix->nameForm(cellNamed(*m_matrix, "a", "cuda"))->parameter),
              "default");
    EXPECT_EQ(supposedNameForm(*m_matrix, cellNamed(*m_matrix, "a", "cpu")).second, "a[cpu]");
}

TEST_F(DeviceParameters, AColumnThatTheUserNamesHoldsAllDevices)
{
    m_folder.write("r.xml", reportOf("a[cpu]! a[cuda]"));
    importRuns(m_store, {{{m_folder / "r.xml"}, "run", "rocm"}});
    EXPECT_EQ(cellsOf("run"), "a rocm pass, a[cpu] rocm fail");
}

TEST_F(DeviceParameters, TwoTestsNeverShareACell)
{
    EXPECT_THAT(open("r.xml", reportOf("a[cpu-None]! a[None-cpu]")), testing::SizeIs(2));
}

TEST_F(DeviceParameters, OneLineOrACorrectionOverridesTheGuess)
{
    const auto report = reportOf("a[north] a[numpy]");
    EXPECT_THAT(open({{"r.xml", report}, {"crosshatch.toml", "parameters = ['north']\n[marks]"}}),
                ElementsAre("a north pass", "a[numpy] default pass"));
    add("run", "1.xml", "a[numpy] b");
    renameColumn(m_store, "run", "numpy", "default");
    add("run", "2.xml", "c[numpy]");
    EXPECT_EQ(cellsOf("run"), "a[numpy] default pass, b default pass, c[numpy] default pass");
}

TEST_F(DeviceParameters, TheSourcesNameADeviceThatTheIdsCannot)
{
    const ScratchRepository repo;
    repo.commit({{"test_x.py", "import pytest\nclass T:\n"
                               "  @pytest.mark.parametrize('side', ['left'])\n"
                               "  @pytest.mark.parametrize('device', ['north', 'south'])\n"
                               "  def test_a(self, device, side): pass\n"}});
    m_folder.write("r.xml", reportOf("test_a[north-left] test_a[south-left]"));
    importRuns(m_store, {{.paths = {m_folder / "r.xml"}, .run = "run", .repository = repo.path()}});
    EXPECT_EQ(cellsOf("run"), "test_a[left] north pass, test_a[left] south pass");
}

TEST_F(DeviceParameters, TheRecorderNamesANumberedDevice)
{
    const auto parameter = findDeviceParameter("a[device0-3]", {}, "xpu");
    EXPECT_EQ(parameter.name, "xpu");
    EXPECT_EQ(parameter.takenFrom("a[device0-3]"), "a[3]");
    EXPECT_FALSE(findDeviceParameter("a[device0-3]"));
    EXPECT_FALSE(findDeviceParameter("a[device0-device1]", {}, "xpu"));
}

TEST_F(DeviceParameters, RunsThatWereReadDifferentlyStillCompare)
{
    open(
        {{"r.xml", reportOf("a[cpu] a[cuda] gone[cuda]")}, {"crosshatch.toml", "parameters = []"}});
    open("r.xml", reportOf("a[cpu] a[cuda]!"));
    EXPECT_THAT(changesIn(*loadMatrix(m_store, "run1", "run2")),
                ElementsAre("a cuda regression", "gone cuda vanished"));
    EXPECT_THAT(changesIn(*loadMatrix(m_store, "run2", "run1")),
                ElementsAre("a[cuda] default fixed", "gone[cuda] default added"));
}

} // namespace
} // namespace crosshatch
