#include "models/domain/text.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

using RecordFields = StoreTest;

TEST_F(RecordFields, EachRecordOfGapAndClustersNamesItsFilter)
{
    importBundle("head", {{"cpu", {{"test_a.py::T::test_a", Outcome::Pass}}},
                          {"xpu", {{"test_a.py::T::test_a", Outcome::Fail, "boom"}}}});

    for (std::vector<std::string> command :
         {std::vector<std::string>{"gap"}, {"gap", "--cells"}, {"clusters"}}) {
        command.insert(command.end(), {"head", "--format", "jsonl"});
        EXPECT_THAT(crosshatch(command).out, HasSubstr(R"("filter":null)")) << command[0];
        command.insert(command.end(), {"--filter", "test_a"});
        const auto out = crosshatch(command).out;
        EXPECT_THAT(split(out, "\n"),
                    AllOf(Not(IsEmpty()), testing::Each(testing::ResultOf(
                                              [](std::string_view line) {
                                                  return line.ends_with(R"("filter":"test_a"})");
                                              },
                                              true))))
            << out;
    }
}

TEST_F(RecordFields, ASiteThatActsInOneModeNamesIt)
{
    const ScratchRepository repository;
    repository.write("test_a.py",
                     R"(from torch.testing._internal.common_utils import skipIfTorchDynamo
@skipIfTorchDynamo("slow")
def test_a(): pass
)");
    const auto listed = [&](const std::string& format) {
        return crosshatch({"skips", "--repo", repository.path().string(), "--no-history",
                           "--format", format})
            .out;
    };

    EXPECT_THAT(listed("jsonl"), HasSubstr(R"("devices":"all","modes":"dynamo)"));
    EXPECT_THAT(listed("table"), AllOf(HasSubstr("  dynamo"), Not(HasSubstr(" all "))));
}

} // namespace
} // namespace crosshatch
