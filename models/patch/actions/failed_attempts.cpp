#include "models/patch/actions/failed_attempts.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool mentionsAny(const AttemptDetail& attempt, std::initializer_list<std::string_view> phrases)
{
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
        return contains(attempt.message, phrase) || contains(attempt.traceback, phrase);
    });
}

bool failedInClassSetUp(const AttemptDetail& attempt)
{
    return attempt.outcome == Outcome::Error
           && mentionsAny(attempt,
                          {"in setUpClass", "def setUpClass", "in setup_class", "def setup_class"});
}

bool failedInSetUp(const AttemptDetail& attempt)
{
    return failedInClassSetUp(attempt)
           || mentionsAny(attempt, {"failed on setup", "failed on teardown", "in setUp\n",
                                    "in tearDown\n", "    def setUp(", "    def tearDown("});
}

/// Why an expected failure would not hold for the cell; empty if it would.
std::string obstacleToXFail(const std::vector<AttemptDetail>& attempts)
{
    for (const AttemptDetail& attempt : attempts) {
        if (isGreen(attempt.outcome))
            return "it sometimes passes";
        if (failedInSetUp(attempt))
            return "it fails in set-up or tear-down";
        if (mentionsAny(attempt, {"crashed while running", "Fatal Python error", "SIGSEGV",
                                  "SIGABRT", "SIGIOT", "Segmentation fault"}))
            return "it crashes";
        if (mentionsAny(attempt, {"Failed: Timeout", "from pytest-timeout"}))
            return "it times out";
    }
    return "";
}

} // namespace

void noteHowItFailed(PatchContext& context, CellTarget& cell)
{
    const CellAddress at = cell.result.at;
    const auto attempts = context.store.attempts(at);
    cell.target.failedInClassSetUp = std::ranges::any_of(attempts, failedInClassSetUp);
    cell.target.failedInSetUp = std::ranges::any_of(attempts, failedInSetUp);
    cell.obstacleToXFail = context.matrix.after(at).outcome == Outcome::Flaky
                               ? "it sometimes passes"
                               : obstacleToXFail(attempts);
    const auto code = cell.target.test ? cell.target.test->function->location.text() : "";
    cell.target.hasSubtests = contains(code, ".subTest(")
                              || std::ranges::any_of(attempts, [](const AttemptDetail& attempt) {
                                     return mentionsAny(attempt, {" in subTest\n", ".subTest("});
                                 });
    if (contains(code, "subtests.test("))
        cell.obstacleToXFail = "it has subtests of pytest's";
}

} // namespace crosshatch
