#include "models/domain/text.h"
#include "tests/app/usecases/review_test.h"

namespace crosshatch {
namespace {

class DeviceFindings : public ReviewTest {
protected:
    /// A class with test_a and test_b.
    static std::string plain(const std::string& decorator = "")
    {
        std::string code = "class T(unittest.TestCase):\n";
        for (const char* name : {"a", "b"})
            code += decorator + "    def test_" + name + "(self, device):\n        pass\n";
        return code;
    }
    static std::string generic(const std::string& arguments, const std::string& decorator = "")
    {
        return plain(decorator) + "instantiate_device_type_tests(T, globals()" + arguments + ")\n";
    }

    static ReportedCases on(const std::string& device, Outcome a = Outcome::Pass,
                            Outcome b = Outcome::Pass)
    {
        const auto start = "test_a.py::T" + uppered(device) + "::test_";
        return {{start + "a_" + device, a, "requires cuda"},
                {start + "b_" + device, b, "requires cuda"},
                m_bystander};
    }

    static ReportedCases skippedOn(const std::string& device, const std::string& reason)
    {
        ReportedCases cases = on(device, Outcome::Skip, Outcome::Skip);
        cases[0].message = cases[1].message = reason;
        return cases;
    }

    static inline const ReportedCase m_bystander{"test_z.py::Z::test_z"};
    const std::string m_gate = "    @unittest.skipUnless(FLASH, 'requires cuda')\n";
};

TEST_F(DeviceFindings, NameTheCommitThatTookADeviceOutOfAListInAnotherFile)
{
    m_repository.write("devices.py", "ALL = ['cpu', 'cuda']\n");
    commitTests("import devices\n" + generic(", only_for=devices.ALL"));
    startChange();
    m_repository.commit({{"devices.py", "ALL = ['cpu', 'cuda', 'hpu']\n"}});
    const auto drop = m_repository.commit({{"devices.py", "ALL = ['cuda', 'hpu']\n"}});

    review({{"cpu", on("cpu")}, {"cuda", on("cuda")}},
           {{"cpu", {m_bystander}}, {"cuda", on("cuda")}});

    EXPECT_THAT(found(),
                ElementsAre("dropped-device test_a_cpu cpu", "dropped-device test_b_cpu cpu"));
    EXPECT_EQ(onlyFinding().commit(), drop);
    EXPECT_THAT(findingSources(), Contains("devices: ['cuda', 'hpu']"));
    EXPECT_EQ(foundWithoutSources(), found());
}

TEST_F(DeviceFindings, SeeADropThatLeavesNoDeviceInARenamedFile)
{
    commitTests(generic(", allow_xpu=True"));
    startChange();
    const auto drop = commitTests(generic(""));
    m_repository.git({"mv", "test_a.py", "test_b.py"});

    review({{"xpu", on("xpu")}}, {{"xpu", {m_bystander}}});

    EXPECT_EQ(onlyFinding().kind, FindingKind::DroppedDevice);
    EXPECT_EQ(onlyFinding().commit(), drop);
    EXPECT_THAT(foundWithoutSources(), IsEmpty());
}

TEST_F(DeviceFindings, FollowAWrapperToTheEditThatStoppedNamingTheDevice)
{
    const auto wrapper = [&](const std::string& devices) {
        return commitTests(
            "def generate(cls, scope):\n    instantiate_device_type_tests(cls, scope, only_for="
                + devices + ")\n",
            "wrapper.py");
    };
    wrapper("['cpu', 'cuda']");
    commitTests("from wrapper import generate\n" + plain() + "generate(T, globals())\n");
    startChange();
    wrapper("['cpu', 'cuda', 'hpu']");
    const auto drop = wrapper("['cuda', 'hpu']");

    review({{"cpu", on("cpu")}, {"cuda", on("cuda")}},
           {{"cpu", {m_bystander}}, {"cuda", on("cuda")}});

    EXPECT_EQ(onlyFinding().commit(), drop);
    EXPECT_THAT(findingSources(), Contains("instantiation: generate(T, globals())"));
}

TEST_F(DeviceFindings, SeeADeviceRemovedFromItsListByAStatement)
{
    commitTests("ALL = ['cpu', 'cuda']\n" + generic(", only_for=ALL"));
    startChange();
    const auto drop =
        commitTests("ALL = ['cpu', 'cuda']\nALL.remove('cpu')\n" + generic(", only_for=ALL"));

    review({{"cpu", on("cpu")}, {"cuda", on("cuda")}},
           {{"cpu", {m_bystander}}, {"cuda", on("cuda")}});

    EXPECT_EQ(onlyFinding().commit(), drop);
}

TEST_F(DeviceFindings, SeeOneTestMoveToAClassThatNoJobGenerates)
{
    const auto holding = [](const std::string& name, const std::string& test,
                            const std::string& arguments) {
        return "class " + name + "(unittest.TestCase):\n    def test_" + test
               + "(self, device):\n        pass\n" + "instantiate_device_type_tests(" + name
               + ", globals()" + arguments + ")\n";
    };
    commitTests(generic(""));
    startChange();
    const auto move = commitTests(holding("T", "a", "") + holding("Gpu", "b", ", only_for='cuda'"));

    review({{"cpu", on("cpu")}}, {{"cpu", {on("cpu").front(), m_bystander}}});

    EXPECT_THAT(found(), ElementsAre("dropped-device test_b_cpu cpu"));
    EXPECT_EQ(onlyFinding().commit(), move);
}

TEST_F(DeviceFindings, SeeADeviceLeaveAParameterButNotAnyOtherValue)
{
    const auto test = [](const std::string& name, const std::string& values) {
        return "    @pytest.mark.parametrize('" + name + "', " + values + ")\n    def test_" + name
               + "(self, " + name + "):\n        pass\n";
    };
    const std::string start = "import pytest\nclass T:\n";
    commitTests(start + test("device", "['cpu', 'meta']") + test("size", "[1, 2]"));
    startChange();
    const auto drop = commitTests(start + test("device", "['meta']") + test("size", "[2]"));
    const ReportedCases kept{{"test_a.py::T::test_device[meta]"}, {"test_a.py::T::test_size[2]"}};

    review(
        {{"cpu",
          {kept[0], kept[1], {"test_a.py::T::test_device[cpu]"}, {"test_a.py::T::test_size[1]"}}}},
        {{"cpu", kept}});

    EXPECT_THAT(found(), ElementsAre("dropped-device test_device[cpu] cpu"));
    EXPECT_EQ(onlyFinding().commit(), drop);
}

TEST_F(DeviceFindings, SeeAnInstantiationPutUnderACondition)
{
    commitTests(generic(""));
    startChange();
    const auto drop =
        commitTests(plain() + "if FAST:\n    instantiate_device_type_tests(T, globals())\n");

    review({{"cpu", on("cpu")}}, {{"cpu", {m_bystander}}});

    EXPECT_EQ(onlyFinding().commit(), drop);
    EXPECT_FALSE(onlyFinding().certain);
}

TEST_F(DeviceFindings, TakeNoDeletedTestForADroppedDevice)
{
    commitTests(generic(""));
    startChange();
    commitTests("");

    review({{"cpu", on("cpu")}, {"cuda", on("cuda")}},
           {{"cpu", {m_bystander}}, {"cuda", {m_bystander}}});

    EXPECT_THAT(found(), IsEmpty());
}

TEST_F(DeviceFindings, TakeNoLostJobOrDeselectionForADroppedDevice)
{
    commitTests(generic(""));
    startChange();

    review({{"cpu", on("cpu")}, {"cuda", on("cuda")}, {"hpu", on("hpu")}},
           {{"cuda", on("cuda")}, {"hpu", {m_bystander}}});

    EXPECT_THAT(found(), IsEmpty());
    EXPECT_THAT(m_review.limits, ElementsAre(HasSubstr("no results on cpu, where the base has 3")));
}

TEST_F(DeviceFindings, NameTheCommitThatEnabledADeviceAndNotThatOfItsGate)
{
    commitTests(generic(", except_for='hpu'"));
    startChange();
    commitTests(generic(", except_for='hpu'", m_gate));
    const auto enabling = commitTests(generic("", m_gate));
    commitTests(generic(", allow_mps=True", m_gate));

    review({{"cuda", on("cuda")}, {"hpu", {m_bystander}}},
           {{"cuda", on("cuda")}, {"hpu", on("hpu", Outcome::Skip, Outcome::Skip)}});

    EXPECT_THAT(found(), ElementsAre("never-runs test_a_hpu hpu", "never-runs test_b_hpu hpu"));
    EXPECT_EQ(onlyFinding().commit(), enabling);
    EXPECT_THAT(findingSources(), Contains("gate: @unittest.skipUnless(FLASH, 'requires cuda')"));
    // Results alone show only that the base did not run this file on hpu.
    EXPECT_THAT(foundWithoutSources(), IsEmpty());
}

TEST_F(DeviceFindings, SeeAClassGuardLiftedAboveGatesThatStay)
{
    commitTests("@unittest.skipUnless(FAST, 'one device')\n" + generic("", m_gate));
    startChange();
    const auto lifting = commitTests(generic("", m_gate));

    review({{"hpu", skippedOn("hpu", "one device")}}, {{"hpu", skippedOn("hpu", "requires cuda")}});

    EXPECT_THAT(found(), ElementsAre("never-runs test_a_hpu hpu", "never-runs test_b_hpu hpu"));
    EXPECT_EQ(onlyFinding().commit(), lifting);
}

TEST_F(DeviceFindings, LeaveAloneAClassGuardThatWasReplaced)
{
    commitTests("@unittest.skipUnless(FAST, 'one device')\n" + generic(""));
    startChange();
    commitTests("@unittest.skipUnless(FLASH, 'requires cuda')\n" + generic(""));

    review({{"hpu", skippedOn("hpu", "one device")}}, {{"hpu", skippedOn("hpu", "requires cuda")}});

    EXPECT_THAT(found(), IsEmpty());
}

TEST_F(DeviceFindings, LeaveAloneAnEnabledClassOfWhichMuchRuns)
{
    commitTests(generic("", m_gate));
    startChange();
    commitTests(generic(", allow_xpu=True", m_gate));

    review({{"xpu", {m_bystander}}}, {{"xpu", on("xpu", Outcome::Skip)}});

    EXPECT_THAT(found(), IsEmpty());
}

TEST_F(DeviceFindings, LeaveAloneADeviceThatOnlyTheHeadWasRunOn)
{
    commitTests(generic("", m_gate));
    startChange();

    review({{"cuda", on("cuda")}},
           {{"cuda", on("cuda")}, {"hpu", on("hpu", Outcome::Skip, Outcome::Skip)}});

    EXPECT_THAT(found(), IsEmpty());
    EXPECT_THAT(foundWithoutSources(), IsEmpty());
}

class Mismatches : public ReviewTest {
protected:
    static std::string test(const std::string& x, const std::string& y)
    {
        return "class T(unittest.TestCase):\n    def test_x(self):\n        x = " + x
               + "\n        y = " + y + "\n        x + y\n";
    }
    void reviewFailure(const std::string& message = "Expected all tensors to be on the same device")
    {
        review({{"xpu", {{"test_a.py::T::test_x"}}}},
               {{"xpu", {{"test_a.py::T::test_x", Outcome::Fail, message}}}});
    }
};

TEST_F(Mismatches, PointAtTheTensorThatWasAdded)
{
    commitTests(test("torch.ones(2, device=DEVICE)", "2"));
    startChange();
    const auto added = commitTests(test("torch.ones(2, device=DEVICE)", "torch.full((2,),3)"));
    commitTests(test("torch.zeros(2, device=DEVICE)", "torch.full((2,), 3)"));

    reviewFailure();

    EXPECT_THAT(found(), ElementsAre("device-mismatch test_x xpu"));
    EXPECT_THAT(findingSources(), ElementsAre("made with no device: torch.full((2,), 3)"));
    EXPECT_EQ(onlyFinding().commit(), added);
    EXPECT_FALSE(onlyFinding().originIsLikely);
    EXPECT_EQ(foundWithoutSources(), found());
}

TEST_F(Mismatches, BlameTheCommitThatMovedOnlySomeTensors)
{
    commitTests(test("torch.ones(2)", "torch.zeros(2)"));
    startChange();
    const auto halfDone = commitTests(test("torch.ones(2, device=DEVICE)", "torch.zeros(2)"));

    reviewFailure();

    EXPECT_EQ(onlyFinding().commit(), halfDone);
}

TEST_F(Mismatches, SuspectTheEditThatNamedTheCpu)
{
    commitTests(test("torch.ones(2, device=DEVICE)", "torch.zeros(2, device=DEVICE)"));
    startChange();
    commitTests(test("torch.ones(3, device=DEVICE)", "torch.zeros(3, device=DEVICE)"));
    const auto named =
        commitTests(test("torch.ones(3, device=DEVICE)", "torch.zeros(3, device='cpu')"));

    reviewFailure();

    EXPECT_EQ(onlyFinding().commit(), named);
    EXPECT_TRUE(onlyFinding().originIsLikely);
}

TEST_F(Mismatches, BlameTheCommitThatGaveAnOldTestTheDevice)
{
    const std::string code = test("torch.ones(2, device=self.device_type)", "torch.zeros(2)")
                             + "instantiate_device_type_tests(T, globals()";
    commitTests(code + ")\n");
    startChange();
    const auto enabling = commitTests(code + ", allow_xpu=True)\n");

    review(
        {{"xpu", {{"test_z.py::Z::test_z"}}}},
        {{"xpu",
          {{"test_a.py::TXPU::test_x_xpu", Outcome::Fail, "tensors must be on the same device"}}}});

    EXPECT_EQ(onlyFinding().commit(), enabling);
}

TEST_F(Mismatches, DoNotIncludeAMissingKernel)
{
    commitTests(test("torch.ones(2, device=DEVICE)", "torch.zeros(2)"));
    startChange();

    reviewFailure("Could not run 'aten::add' with arguments from the 'XPU' backend.");

    EXPECT_THAT(found(), ElementsAre("regression test_x xpu"));
}

} // namespace
} // namespace crosshatch
