#include "importers/results/junit/pytest_repeats.h"

#include "models/domain/attempt.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace crosshatch {
namespace {

/// By test: its testcases in one session, in order.
using Session = std::map<std::uint32_t, std::vector<Record*>>;

/// pytest-rerunfailures writes a failed try as an empty testcase, and leaves it out of the header's
/// count. `--dist=each` repeats each test for each worker too, but counts every one.
void markEmptyTries(const Session& session, std::size_t declaredTests)
{
    std::size_t testcases = 0;
    std::size_t rounds = declaredTests / session.size();
    for (const auto& [test, records] : session) {
        testcases += records.size();
        rounds = std::min(rounds, records.size());
    }
    // Subtests raise the count too, and may make up for a few tries by chance.
    if (testcases == declaredTests && 10 * (testcases - session.size()) >= testcases)
        return;
    rounds = std::max<std::size_t>(rounds, 1);
    for (const auto& [test, records] : session) {
        auto tries = records.size() - rounds;
        for (Record* record : std::span(records).first(records.size() - 1)) {
            if (tries == 0 || record->outcome != Outcome::Pass)
                continue;
            record->outcome = Outcome::Fail;
            record->retried = true;
            --tries;
        }
    }
}

bool failsInSession(const std::vector<Record*>& records)
{
    return std::ranges::any_of(
        records, [](const Record* one) { return !one->retried && invitesRetry(one->outcome); });
}

/// In a file of several sessions, one that ran only earlier failures is their retry. But where a
/// sound test ran twice, the sessions are of different environments.
void markRetrySessions(const std::vector<Session>& sessions)
{
    std::map<std::uint32_t, std::vector<Record*>> failures;
    std::set<std::uint32_t> sound;
    std::vector<Record*> retried;
    for (const Session& session : sessions) {
        const bool isRetry = !sound.empty() && std::ranges::all_of(session, [&](const auto& test) {
            return failures.contains(test.first);
        });
        for (const auto& [test, records] : session) {
            if (isRetry && records.back()->outcome != Outcome::Skip)
                std::ranges::copy(std::exchange(failures[test], {}), std::back_inserter(retried));
            if (failsInSession(records))
                std::ranges::copy(records, std::back_inserter(failures[test]));
            else if (!isRetry && !sound.insert(test).second)
                return;
        }
    }
    for (Record* record : retried)
        record->retried = true;
}

} // namespace

void markPytestRetries(Report& report, std::span<const std::uint32_t> testOf,
                       std::span<const SuiteExtent> suites)
{
    std::vector<Session> sessions;
    for (std::size_t number = 0; number < suites.size(); ++number) {
        const auto end =
            number + 1 < suites.size() ? suites[number + 1].firstRecord : report.records.size();
        Session session;
        Session teardowns;
        for (auto at = suites[number].firstRecord; at < end; ++at) {
            Record& record = report.records[at];
            // An error in the teardown is a part of the try before it.
            const bool isTeardown =
                session.contains(testOf[at])
                && report.messages[record.message].starts_with("failed on teardown");
            if (!record.retried)
                (isTeardown ? teardowns : session)[testOf[at]].push_back(&record);
        }
        if (session.empty())
            continue;
        markEmptyTries(session, suites[number].declaredTests);
        for (const auto& [test, records] : teardowns)
            std::ranges::copy(records, std::back_inserter(session[test]));
        sessions.push_back(std::move(session));
    }
    if (sessions.size() > 1)
        markRetrySessions(sessions);
}

} // namespace crosshatch
