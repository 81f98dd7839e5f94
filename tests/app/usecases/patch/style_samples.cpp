#include "tests/app/usecases/patch/style_samples.h"

#include "models/domain/text.h"
#include "models/patch/text/lines.h"

namespace crosshatch {
namespace {

std::string genericSample(const std::string& top, const std::string& decorators,
                          const std::string& parameters = "dtype")
{
    return R"(import torch
from torch.testing._internal.common_device_type import dtypes, ops
from torch.testing._internal.common_utils import TestCase

)" + top + "\n\nclass T(TestCase):\n"
           + decorators + "    def test_a(self, device, " + parameters + R"():
        self.check(torch.device(device))


instantiate_device_type_tests(T, globals())
)";
}

std::string replacedEverywhere(std::string text, std::string_view from, std::string_view to)
{
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string withItems(std::string text, bool isJson, std::mt19937* random)
{
    const auto chance = [&](unsigned oneIn) { return random && (*random)() % oneIn == 0; };
    for (auto at = text.find("@ITEMS("); at != std::string::npos; at = text.find("@ITEMS(")) {
        const auto place = static_cast<std::uint32_t>(at);
        const auto indent = indentAt(text, place);
        const auto end = lineBreakAt(text, place);
        const auto listed = text.substr(at + 7, end - at - 8);
        auto items = split(listed, "|");
        if (items.size() > 2 && chance(2))
            items.pop_back();
        std::vector<std::string> lines;
        for (const std::string_view& item : items) {
            if (!isJson && chance(3))
                lines.emplace_back("# an old remark");
            const bool hasComma = &item != &items.back() || !(isJson || chance(3));
            lines.push_back(std::string(item) + (hasComma ? "," : "")
                            + (!isJson && chance(3) ? "  # slow" : ""));
        }
        text.replace(at, end - at, joined(lines, "\n" + indent));
    }
    return text;
}

} // namespace

std::vector<StyleSample> styleSamples()
{
    const std::string operators =
        "op_db = [OpInfo(\"abs\"), OpInfo(\"linalg.norm\", variant_test_name=\"inf\")]\n";
    const auto withDtypes = genericSample("SIZE = 3\n", "    @dtypes(torch.int8, torch.half)\n");
    const auto norm = [](const std::string& device, const std::string& dtype) {
        return "test_a.py::T" + uppered(device) + "::test_a_linalg_norm_inf_" + device + "_"
               + dtype;
    };
    const auto typed = [](const std::string& device, const std::string& dtype) {
        return "test_a.py::T" + uppered(device) + "::test_a_" + device + "_" + dtype;
    };
    return {
        {"decorator",
         "xpu",
         typed("xpu", "int8"),
         typed("xpu", "float16"),
         {{"test_a.py", withDtypes}},
         "test_a.py",
         R"(    @decorateIf(
        unittest.skip("why"),
        lambda params: params["device"].startswith("xpu")
        and params["dtype"] == torch.int8,
    )
    @dtypes)"},
        {"applied",
         "xpu",
         typed("xpu", "int8"),
         typed("xpu", "float16"),
         {{"test_a.py", withDtypes}},
         "test_a.py",
         R"(globals())

if "TXPU" in globals():
    # why
    unittest.expectedFailure(TXPU.test_a_xpu_int8)  # noqa: F821
)",
         PatchAction::XFail,
         true},
        {"call",
         "xpu",
         typed("xpu", "int8"),
         typed("xpu", "float16"),
         {{"test_a.py", withDtypes}},
         "test_a.py",
         R"(        if self.device_type == "xpu" and dtype == torch.int8:
            self.skipTest("why")
        self.check)",
         PatchAction::Skip,
         true},
        {"decorator",
         "cpu",
         "test_a.py::TestA::test_a[2]",
         "test_a.py::TestA::test_a[1]",
         {{"test_a.py", R"(import pytest


class TestA:
    @pytest.mark.parametrize(
        "size",
        [
            @ITEMS(1|2|3)
        ],
    )
    def test_a(self, size):
        assert size
)"}},
         "test_a.py",
         R"(pytest.param(2, marks=pytest.mark.xfail(reason="why", strict=True)),)",
         PatchAction::XFail},
        {"call",
         "cpu",
         "test_a.py::TestA::test_a[3-2]",
         "test_a.py::TestA::test_a[3-1]",
         {{"test_a.py", R"(import pytest


class TestA:
    @pytest.mark.parametrize("rows", [1, 2])
    @pytest.mark.parametrize("size", [3])
    def test_a(self, rows, size):
        assert size
)"}},
         "test_a.py",
         R"((self, request, rows, size):
        if rows == 2 and size == 3:
            request.applymarker(pytest.mark.xfail(reason="why", strict=True))
)",
         PatchAction::XFail,
         true},
        {"decorate-info",
         "xpu",
         norm("xpu", "int8"),
         norm("xpu", "float16"),
         {{"test_a.py",
           genericSample("from operators import op_db\n", "    @ops(op_db)\n", "dtype, op")},
          {"operators.py", R"(import unittest

import torch
from torch.testing._internal.opinfo.core import DecorateInfo, OpInfo

op_db = [
    OpInfo(
        "linalg.norm",
        variant_test_name="inf",
        skips=(
            @ITEMS(DecorateInfo(unittest.skip("old"), "U")|DecorateInfo(unittest.skip("old"), "V", dtypes=(torch.bool,)))
        ),
    ),
]
)"}},
         "operators.py",
         R"(            # why
            DecorateInfo(
                unittest.expectedFailure,
                "T",
                "test_a",
                device_type="xpu",
                dtypes=(torch.int8,),
            ),
        ),)",
         PatchAction::XFail},
        {"op-set",
         "xpu",
         norm("xpu", "int8"),
         norm("xpu", "float16"),
         {{"test_a.py",
           genericSample("from torch.testing._internal.common_device_type import skipOps, xfail\n\n"
                             + operators + R"(fails = {
    @ITEMS(xfail("abs")|xfail("add")|xfail("mul"))
}
)",
                         "    @skipOps(fails)\n    @ops(op_db)\n", "dtype, op")}},
         "test_a.py",
         "    # why\n    xfail(\"linalg.norm\", \"inf\", device_type=\"xpu\", "
         "dtypes=(torch.int8,)),\n}",
         PatchAction::XFail},
        {"inductor",
         "xpu",
         norm("xpu", "float16"),
         norm("xpu", "int8"),
         {{"test_a.py", genericSample(operators + R"(f16 = torch.float16
inductor_expected_failures_single_sample = defaultdict(dict)
inductor_expected_failures_single_sample["xpu"] = {
    @ITEMS("abs": {f16}|"add": {f16}|("div", "floor"): {f16})
}
)",
                                      "    @ops(op_db)\n", "dtype, op")}},
         "test_a.py",
         "    (\"linalg.norm\", \"inf\"): {f16},  # why\n}",
         PatchAction::XFail},
        {"mps",
         "mps",
         norm("mps", "int8"),
         norm("mps", "float16"),
         {{"test_a.py", genericSample("from common_mps import mps_ops_modifier\n\n" + operators,
                                      "    @ops(mps_ops_modifier(op_db))\n", "dtype, op")},
          {"common_mps.py", R"(import torch


def mps_ops_modifier(ops):
    XFAILLIST = {
        @ITEMS("abs": None|"add": [torch.bool]|"mul": None)
    }
    return ops
)"}},
         "common_mps.py",
         "        # why\n        \"linalg.norminf\": [torch.int8],\n    }",
         PatchAction::XFail},
        {"copy-tests",
         "cuda",
         "test_a.py::GpuTests::test_a_cuda",
         "test_a.py::GpuTests::test_b_cuda",
         {{"test_a.py", R"(from inductor.test_torchinductor import copy_tests, TestFailure

test_failures = {
    @ITEMS("test_x": TestFailure(("cpu",))|"test_y": TestFailure(("cuda",), is_skip=True))
}


class Template:
    def test_a(self):
        pass

    def test_b(self):
        pass


class GpuTests(TestCase):
    pass


copy_tests(Template, GpuTests, "cuda", test_failures)
)"}},
         "test_a.py",
         "    # why\n    \"test_a\": TestFailure((\"cuda\",), is_skip=True),\n}"},
        {"marker",
         "cpu/dynamo_wrapped",
         typed("cpu", "int8"),
         typed("cpu", "float16"),
         {{"test_a.py", withDtypes}, {"test/dynamo_skips/U.test_old", ""}},
         "test/dynamo_expected_failures/TCPU.test_a_cpu_int8",
         "",
         PatchAction::XFail},
        {"disabled-json",
         "xpu",
         typed("xpu", "int8"),
         typed("xpu", "float16"),
         {{"test_a.py", withDtypes}, {".pytorch-disabled-tests.json", R"x({
    @ITEMS("test_x (__main__.U)": ["a", ["mac"]]|"test_y (__main__.U)": ["b", []])
}
)x"}},
         ".pytorch-disabled-tests.json",
         "[]],\n    \"test_a_xpu_int8 (__main__.TXPU)\": [\"why\", [\"xpu\"]]\n}",
         PatchAction::Skip,
         true},
        {"ascend-json",
         "npu",
         "test_a.py::TNPU::test_a_npu_int8",
         "test_a.py::TNPU::test_a_npu_float16",
         {{"test_a.py", withDtypes},
          {"test/unsupported_test_cases/.pytorch-disabled-tests.json", R"x({
  @ITEMS("test_x (__main__.U)": ["", [""]]|"test_y (__main__.U)": ["", ["910A"]])
}
)x"}},
         "test/unsupported_test_cases/.pytorch-disabled-tests.json",
         "]],\n  \"test_a_npu_int8 (__main__.TPRIVATEUSE1)\": [\"why\", [\"\"]]\n}"},
        {"xpu-list",
         "xpu",
         typed("xpu", "int8"),
         typed("xpu", "float16"),
         {{"test_a.py", withDtypes}, {"skip_list_common.py", R"(skip_dict = {
    "test_a.py": (
        @ITEMS("test_x"|"test_y"|"test_z")
    ),
    "test_b.py": None,
}
)"}},
         "skip_list_common.py",
         "        # why\n        \"test_a_xpu_int8\",\n    ),"},
        {"xpu-list",
         "xpu",
         typed("xpu", "int8"),
         typed("xpu", "float16"),
         {{"test_a.py", withDtypes},
          {"skip_list_common.py", "skip_dict = {\n    \"test_a.py\": None,\n}\n"}},
         "skip_list_common.py",
         "\"test_a.py\": (\n        # why\n        \"test_a_xpu_int8\",\n    ),"},
        {"xla",
         "xla",
         typed("xla", "int8"),
         typed("xla", "float16"),
         {{"test_a.py", withDtypes}, {"pytorch_test_base.py", R"(DISABLED_TORCH_TESTS_ANY = {
    "TXLA": {
        @ITEMS("test_x"|"test_y"|"test_z")
    },
}
)"}},
         "pytorch_test_base.py",
         "        \"test_a_xla_int8\",  # why\n    },"},
        {"xla",
         "xla",
         typed("xla", "int8"),
         typed("xla", "float16"),
         {{"test_a.py", withDtypes}, {"pytorch_test_base.py", R"(DISABLED_TORCH_TESTS_ANY = {
    @ITEMS("UXLA": {"test_x"}|"VXLA": {"test_y"})
}
)"}},
         "pytorch_test_base.py",
         "    \"TXLA\": {\n        \"test_a_xla_int8\",  # why\n    },\n}"},
        {"deselect",
         "xpu",
         typed("xpu", "int8"),
         typed("xpu", "float16"),
         {{"test_a.py", withDtypes}, {"deselect.txt", "# Known failures\ntest_b.py::test_x\n"}},
         "deselect.txt",
         "test_x\n" + typed("xpu", "int8") + "\n"},
        {"node-id-list",
         "xpu",
         typed("xpu", "int8"),
         typed("xpu", "float16"),
         {{"test_a.py", withDtypes},
          {"skiplist/cuda/a.txt", "test_a.py::test_x\n"},
          {"skiplist/xpu/a.txt", "test_a.py::test_x\n"},
          {"skiplist/xpu/b.txt", "test_b.py::test_x\n"}},
         "skiplist/xpu/a.txt",
         "test_x\n" + typed("xpu", "int8") + "\n"},
    };
}

std::string plainLayout(const std::string& sample)
{
    return withItems(sample, sample.starts_with('{'), nullptr);
}

std::string randomLayout(const std::string& path, const std::string& sample, std::mt19937& random)
{
    const bool isPython = path.ends_with(".py");
    auto text = withItems(sample, !isPython, &random);
    if (isPython && random() % 2 == 0)
        text = replaced(text, '"', '\'');
    text = replacedEverywhere(text, "    ", std::array{"    ", "  ", "\t"}[random() % 3]);
    if (!text.empty() && random() % 3 == 0)
        text.pop_back();
    if (isPython)
        text.insert(0,
                    std::array{"", "\xEF\xBB\xBF", "# coding: latin-1\n# caf\xE9\n"}[random() % 3]);
    return random() % 2 == 0 ? replacedEverywhere(text, "\n", "\r\n") : text;
}

} // namespace crosshatch
