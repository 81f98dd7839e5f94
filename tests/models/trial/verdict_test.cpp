#include "models/trial/verdict.h"

#include "models/domain/text.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

struct JudgedCase {
    const char* with;
    const char* without;
    std::string_view judgement;
    bool objects;
};

std::vector<TrialTry> triesNamed(std::string_view names)
{
    std::vector<TrialTry> tries;
    for (const auto name : split(names, " "))
        tries.push_back({fromName<TryEnding>(tryEndingNames, name).value(), "today"});
    return tries;
}

void expectJudgements(TrialKind kind, std::uint64_t repeat, const TrialCell& cell,
                      const std::vector<JudgedCase>& cases)
{
    const Trial trial{.kind = kind, .repeat = repeat, .cells = {cell}};
    for (const auto& [with, without, judgement, objects] : cases) {
        const CellVerdict verdict =
            judgeTrial(trial, {{{triesNamed(with), triesNamed(without)}}}).cells.at(0);
        EXPECT_EQ(std::pair(nameOf(verdict.judgement), verdict.objects),
                  std::pair(judgement, objects))
            << "with: " << with << "; without: " << without;
    }
}

TEST(TrialVerdicts, ALiftFreesOnlyWhatPassedEveryTimeAndIsSkippedWithoutIt)
{
    expectJudgements(TrialKind::Lift, 2, {.before = Outcome::Skip, .expected = {Outcome::Pass}},
                     {{"pass pass", "skip", "freed", false},
                      {"unavailable pass pass", "xpass", "freed", false},
                      {"pass", "skip", "not-run", true},
                      {"pass pass", "", "not-run", true},
                      {"pass pass", "pass", "not-run", true},
                      {"", "", "not-run", true},
                      {"unavailable", "", "not-run", true},
                      {"absent", "", "not-run", true},
                      {"uncollected", "uncollected", "not-run", true},
                      {"uncollected", "skip", "still-fails", true},
                      {"fail error", "", "still-fails", true},
                      {"pass fail", "skip", "flaky", true},
                      {"flaky", "", "flaky", true},
                      {"pass crash", "skip", "crashes", true},
                      {"hang", "", "hangs", true},
                      {"skip", "", "still-skipped", true},
                      {"xpass", "", "still-skipped", true}});
}

TEST(TrialVerdicts, ASelectedCellMustChangeAsThePatchMeans)
{
    expectJudgements(TrialKind::Patch, 1, {.before = Outcome::Fail, .expected = {Outcome::XFail}},
                     {{"xfail", "fail", "as-meant", false},
                      {"skip", "fail", "not-as-meant", true},
                      {"fail", "fail", "still-fails", true},
                      {"crash", "crash", "crashes", true},
                      {"xpass", "pass", "not-as-meant", true},
                      {"xfail", "xfail", "not-run", true},
                      {"", "fail", "not-run", true}});
    expectJudgements(TrialKind::Patch, 1, {.before = Outcome::Fail, .expected = {Outcome::Pass}},
                     {{"pass", "hang", "as-meant", false},
                      {"pass", "pass", "not-run", true},
                      {"pass pass", "fail pass", "flaky", true},
                      {"skip", "fail", "still-skipped", true}});
}

TEST(TrialVerdicts, ANeighbourMustStayAndOnlyASampleMayBeLackedByTheMachine)
{
    for (const TrialRole role : {TrialRole::Reached, TrialRole::Sample}) {
        const bool isReached = role == TrialRole::Reached;
        expectJudgements(TrialKind::Patch, 1, {.role = role, .before = Outcome::Pass},
                         {{"pass", "pass", "unchanged", false},
                          {"error", "fail", "unchanged", false},
                          {"skip", "pass", "changed", true},
                          {"absent", "pass", "changed", true},
                          {"crash", "fail", "changed", true},
                          {"pass fail", "pass pass", "flaky", true},
                          {"fail fail", "pass fail", "flaky", false},
                          {"skip", "pass fail", "changed", true},
                          {"", "pass", "not-run", true},
                          {"", "", "not-run", true},
                          {"", "unavailable", "not-run", isReached},
                          {"absent", "absent", "not-run", isReached}});
    }
}

} // namespace
} // namespace crosshatch
