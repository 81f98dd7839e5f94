#include "importers/results/columns/column_choice.h"
#include "tests/importers/results/opening_test.h"

namespace crosshatch {
namespace {

class JobColumns : public OpeningTest {
protected:
    static std::string zipOf(const ReportedCases& cases)
    {
        return packed("zip", {{"test/test-reports/python-pytest/test_cuda/test_cuda-1.xml",
                               pytestReport(cases)}});
    }

    const ReportedCases m_cuda{{"test_a.py::TCUDA::test_a_cuda"}};
};

TEST_F(JobColumns, ComeFromTheConfigThenTheBuildThenTheRunner)
{
    const Configuration none;
    for (const auto& [name, column] : PackedFiles{
             {"pull / linux-py3.10-gcc11 / test (default, 1, 5, linux.2xlarge)", "cpu"},
             {"linux-py3.14t-clang21 / test (dynamo_wrapped, 1, 3, linux.2xlarge)",
              "cpu/dynamo_wrapped"},
             {"linux-py3.10-clang21-asan / test (slow, 1, 3, linux.4xlarge)", "cpu/asan+slow"},
             {"linux-cuda13.0-py3.10 / test (default, 1, 5, linux.g6.nvidia.gpu, unstable)",
              "cuda"},
             {"linux-cuda13.0-py3.10 / test (nogpu_AVX512, 1, 2, linux.2xlarge)",
              "cpu/nogpu_AVX512"},
             {"win-vs2019-cuda11.8-py3 / test (force_on_cpu, 1, 1, windows.4xlarge)",
              "cpu/force_on_cpu"},
             {"linux-cuda13.2-py3-slow-gradcheck / test (default, 1, 8, a.gpu)",
              "cuda/slow-gradcheck"},
             {"unit-test / inductor-test / test (inductor, 1, 2, linux.g5.4xlarge.nvidia.gpu)",
              "cuda/inductor"},
             {"unit-test / inductor-cpu-test / test (inductor_amx, 1, 2, linux.8xlarge)",
              "cpu/inductor_amx"},
             {"linux-rocm-py3.10-mi355 / test (default, 2, 6, linux.rocm.gpu.gfx950.1)", "rocm"},
             {"linux-noble-xpu-n-py3.10 / test-osdc (default, 1, 6, linux.idc)", "xpu"},
             {"macos-py3-arm64 / test (default, 1, 3, macos-m1-stable)", "cpu"},
             {"macos-py3-arm64 / test (mps, 1, 1, macos-m1-14)", "mps"},
             {"linux-py3_9-clang9-xla / test (xla, 1, 1, linux.12xlarge)", "xla"},
             {"pallas-tpu-py3.12 / test (inductor-pallas-tpu, 1, 1, linux.google)",
              "tpu/inductor-pallas-tpu"},
             {"linux-cuda13.0 / test (default, 1, 5, a.gpu, rerun_disabled_tests)",
              "cuda/rerun_disabled_tests"},
             {"linux-acme-py3.10 / test (default, 1, 1, linux.acme)", ""},
             {"linux-cuda13.0-py3.10 / build", ""}})
        EXPECT_EQ(ColumnChooser("", none).columnOf({.name = name}), column) << name;
}

TEST_F(JobColumns, ARunnersLabelAloneTellsItsAccelerator)
{
    const std::map<std::string, std::vector<std::string>> labels{
        {"cuda",
         {"mt-l-x86aavx2-29-113-l4", "lf-l-x86aavx2-45-172-l4-4", "l-x86iavx512-29-115-t4",
          "l-bx86iavx512-94-344-t4-8", "l-x86aavx2-11-41-a10g", "l-x86iavx512-11-125-a100",
          "l-bx86iamx-176-1800-h100-8", "l-x86iamx-22-225-b200", "linux.aws.a100",
          "linux.aws.h100.4", "linux.dgx.b200.8", "linux.g6.4xlarge.experimental.nvidia.gpu",
          "linux.p3.8xlarge.nvidia.gpu", "windows.g4dn.xlarge", "windows-gpu-t4",
          "linux.g6e.4xlarge", "linux.p5.48xlarge", "linux.x86.l40s"}},
        {"rocm",
         {"linux.rocm.gpu.2", "linux.rocm.gpu.gfx950.1", "linux.rocm.gpu.rx7900.1",
          "amd-sandbox-linux.rocm.gpu.mi350.1", "linux-mi325-1gpu", "linux.gfx1100",
          "linux.g4ad.4xlarge"}},
        {"xpu", {"linux.idc.xpu", "linux.client.xpu", "linux.pvc.large"}},
        {"tpu", {"linux.google.tpuv6e.1", "linux.google.tpuv7x.4"}},
        {"hpu", {"linux.hpu.gaudi3.8", "linux.gaudi2"}},
        {"npu", {"linux-arm64-npu-1", "linux-arm64-910b-4"}},
        {"cpu",
         {"mt-l-x86iavx512-8-64", "l-x86iavx512-2-4", "l-x86aavx512-125-463", "l-bx86iamx-92-167",
          "l-arm64g4-16-62", "l-barm64g3-62-226", "mt-rel-l-arm64g3-44-340", "linux.large",
          "linux.24xlarge.amd", "linux.24xl.spr-metal", "linux.arm64.t4g.2xlarge",
          "linux.arm64.m7g.metal", "linux.c7i.2xlarge", "linux.24_04.4x", "linux.s390x",
          "windows.4xlarge", "windows-11-arm64", "macos-m2-15", "ubuntu-24.04"}},
        // With a card that we do not know, only the tests can tell.
        {"", {"l-x86iamx-22-225-z9", "linux.4xlarge.gpu"}}};
    const Configuration none;
    for (const auto& [backend, runners] : labels) {
        for (const std::string& runner : runners) {
            const auto name = "unit / test (default, 1, 2, " + runner + ")";
            EXPECT_EQ(ColumnChooser("", none).columnOf({.name = name}), backend) << runner;
        }
    }
}

TEST_F(JobColumns, AnArtifactsNameTellsRocmFromCuda)
{
    EXPECT_THAT(
        open({{"test-reports-test-default-1-5-linux.g6.nvidia.gpu_61.zip", zipOf(m_cuda)},
              {"test-reports-runattempt2-test-osdc-inductor-halide-2-6-linux.rocm.gpu-4_62.zip",
               zipOf(m_cuda)}}),
        UnorderedElementsAre("test_a cuda pass", "test_a rocm/inductor-halide pass"));
}

TEST_F(JobColumns, ALaterAttemptOfTheWorkflowDecides)
{
    const ReportedCases failing{{m_cuda[0].nodeId, Outcome::Fail}};
    const auto name = [](const std::string& attempt) {
        return "test-reports-runattempt" + attempt + "-test-default-1-5-nvidia.gpu_6" + attempt
               + ".zip";
    };

    EXPECT_THAT(open({{name("1"), zipOf(failing)}, {name("2"), zipOf(m_cuda)}}),
                ElementsAre("test_a cuda flaky"));
    EXPECT_THAT(open({{name("2"), zipOf(failing)}, {name("1"), zipOf(m_cuda)}}),
                ElementsAre("test_a cuda fail"));
}

TEST_F(JobColumns, AJobThatRerunsDisabledTestsStaysApart)
{
    std::string repeats = "<testsuite name='pytest'>";
    for (int round = 0; round < 50; ++round)
        repeats += "<testcase classname='TCUDA' name='test_a_cuda' file='test_a.py'/>";

    EXPECT_THAT(
        open({{"test-reports-test-default-1-5-nvidia.gpu_61/a.xml", repeats + "</testsuite>"},
              {"test-reports-test-default-1-5-nvidia.gpu_61/b.xml",
               pytestReport({{"test_b.py::T::test_b", Outcome::Fail}})}}),
        ElementsAre("test_a cuda/rerun_disabled_tests pass",
                    "test_b cuda/rerun_disabled_tests fail"));
}

TEST_F(JobColumns, VendorsTestsShareUpstreamsRow)
{
    EXPECT_THAT(
        open({{"cuda/a.xml", pytestReport({{"test/nn/test_a.py::TCUDA::test_a_cuda_int8"}})},
              {"Inductor-XPU-UT-Data-7/a.xml",
               pytestReport({{"third_party/torch-xpu-ops/test/xpu/nn/"
                              "test_a_xpu.py::TXPU::test_a_xpu_int8"}})},
              {"test-reports-core-1/a.xml",
               pytestReport({{"test/nn/test_a.py::TPRIVATEUSE1::test_a_npu_int8"}})}}),
        UnorderedElementsAre("test_a_int8 cuda pass", "test_a_int8 xpu pass",
                             "test_a_int8 npu pass"));
    EXPECT_EQ(m_matrix->rowCount(), 1U);
}

TEST_F(JobColumns, AnUnknownBackendShowsInGeneratedNames)
{
    EXPECT_THAT(open("a.xml", pytestReport({{"test_a.py::TPRIVATEUSE1::test_a_acme_int8"},
                                            {"test_a.py::U::test_b"}})),
                ElementsAre("test_a_int8 acme pass", "test_b acme pass"));
    EXPECT_THAT(open("a.xml", pytestReport({{"test_a.py::TACME::test_a_acme"},
                                            {"test_a.py::UACME::test_b_acme"}})),
                ElementsAre("test_a acme pass", "test_b acme pass"));
    EXPECT_THAT(open("a.xml", pytestReport({{"test_a.py::TestQuantizedRNN::test_dynamic_rnn"}})),
                ElementsAre("test_dynamic_rnn default pass"));
}

TEST_F(JobColumns, ClassesGeneratedForRocmItselfShareTheRow)
{
    EXPECT_THAT(open({{"cuda/a.xml", pytestReport(m_cuda)},
                      {"rocm/a.xml", pytestReport({{"test_a.py::TROCM::test_a_rocm"}})}}),
                ElementsAre("test_a cuda pass", "test_a rocm pass"));
    EXPECT_EQ(m_matrix->rowCount(), 1U);
}

TEST_F(JobColumns, AFolderMayNameAVariant)
{
    const auto report = pytestReport({{"test_a.py::T::test_a"}});

    EXPECT_THAT(open({{"cpu-dynamo_wrapped/a.xml", report},
                      {"cuda/inductor/a.xml", report},
                      {"cuda12-nogpu/a.xml", report},
                      {"xpu/dist-gloo-init-env/a.xml", report}}),
                UnorderedElementsAre("test_a cpu/dynamo_wrapped pass", "test_a cuda pass",
                                     "test_a cpu pass", "test_a xpu/dist-gloo-init-env pass"));
}

} // namespace
} // namespace crosshatch
