#include "models/domain/text.h"
#include "tests/app/workspace/review_test.h"

namespace crosshatch {
namespace {

class DeviceFindings : public ReviewTest {
protected:
    /// A template class with test_a and test_b.
    static std::string generic(const std::string& arguments, const std::string& decorator = "")
    {
        std::string code = "class T(unittest.TestCase):\n";
        for (const char* name : {"a", "b"})
            code += decorator + "    def test_" + name + "(self, device):\n        pass\n";
        return code + "instantiate_device_type_tests(T, globals()" + arguments + ")\n";
    }

    static ReportedCases on(const std::string& device, Outcome a = Outcome::Pass,
                            Outcome b = Outcome::Pass)
    {
        const auto start = "test_a.py::T" + uppered(device) + "::test_";
        return {{start + "a_" + device, a, "requires cuda"},
                {start + "b_" + device, b, "requires cuda"},
                m_bystander};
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
    EXPECT_THAT(exhibits(), Contains("devices: ['cuda', 'hpu']"));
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
    EXPECT_THAT(m_review.limits, ElementsAre(HasSubstr("3 results on cpu")));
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
    EXPECT_THAT(exhibits(), Contains("gate: @unittest.skipUnless(FLASH, 'requires cuda')"));
    EXPECT_EQ(foundWithoutSources(), found());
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
    commitTests(test("torch.ones(2, device=DEVICE)", "torch.full((2,),3)"));
    commitTests(test("torch.zeros(2, device=DEVICE)", "torch.full((2,), 3)"));

    reviewFailure();

    EXPECT_THAT(found(), ElementsAre("device-mismatch test_x xpu"));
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

TEST_F(Mismatches, DoNotIncludeAMissingKernel)
{
    commitTests(test("torch.ones(2, device=DEVICE)", "torch.zeros(2)"));
    startChange();

    reviewFailure("Could not run 'aten::add' with arguments from the 'XPU' backend.");

    EXPECT_THAT(found(), IsEmpty());
}

} // namespace
} // namespace crosshatch
