#include "models/triage/moved_tests.h"

#include "models/domain/text.h"
#include "models/suite/test_identity.h"

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

namespace crosshatch {
namespace {

/// Tests of one name that are still unpaired.
struct Namesakes {
    std::vector<TestId> gone;
    std::vector<TestId> arrived;
    /// There was one of each from the start.
    bool isOnePair = false;
};

/// Beyond this many namesakes a name is no evidence, and comparing them all would be slow.
constexpr std::size_t mostPairsTried = 10'000;

class Pairing {
public:
    Pairing(const TestCatalog& catalog, std::span<const TestId> gone,
            std::span<const TestId> arrived)
        : m_catalog(catalog)
    {
        for (const TestId test : gone)
            m_byName[catalog.name(test)].gone.push_back(test);
        for (const TestId test : arrived) {
            if (const auto found = m_byName.find(catalog.name(test)); found != m_byName.end())
                found->second.arrived.push_back(test);
        }
        std::erase_if(m_byName, [](const auto& entry) {
            const auto pairs = entry.second.gone.size() * entry.second.arrived.size();
            return pairs == 0 || pairs > mostPairsTried;
        });
        for (auto& [name, tests] : m_byName)
            tests.isOnePair = tests.gone.size() == 1 && tests.arrived.size() == 1;
    }

    /// A report's paths start wherever its runner did, so any tail of git's may be one of them.
    void addRenames(std::span<const FileRename> renames)
    {
        for (const auto& [from, to] : renames) {
            std::string_view oldTail = from;
            std::string_view newTail = to;
            for (;;) {
                m_fileMoves.emplace(m_renamed.emplace_back(rowFile(oldTail)),
                                    m_renamed.emplace_back(rowFile(newTail)));
                const auto folder = oldTail.substr(0, oldTail.find('/') + 1);
                if (folder.empty() || !newTail.starts_with(folder))
                    break;
                oldTail.remove_prefix(folder.size());
                newTail.remove_prefix(folder.size());
            }
        }
    }

    /// Makes each pair that fits, if neither of its tests fits another.
    template <typename Fits>
    void pairWhere(Fits fits)
    {
        for (auto& [name, tests] : m_byName) {
            std::vector<Move> candidates;
            std::map<TestId, int> uses;
            for (const TestId from : tests.gone) {
                for (const TestId to : tests.arrived) {
                    if (!fits(m_catalog.placeOf(from), m_catalog.placeOf(to)))
                        continue;
                    candidates.push_back({from, to});
                    ++uses[from];
                    ++uses[to];
                }
            }
            for (const Move move : candidates) {
                if (uses[move.from] > 1 || uses[move.to] > 1)
                    continue;
                m_moves.push_back(move);
                m_fileMoves.emplace(m_catalog.placeOf(move.from).file,
                                    m_catalog.placeOf(move.to).file);
                std::erase(tests.gone, move.from);
                std::erase(tests.arrived, move.to);
            }
        }
    }

    /// Makes each pair whose name no other test has.
    void pairUniqueNames(std::span<const TestId> stayed)
    {
        std::erase_if(m_byName, [](const auto& entry) {
            const Namesakes& tests = entry.second;
            return !tests.isOnePair || tests.gone.empty();
        });
        if (m_byName.empty())
            return;
        for (const TestId test : stayed)
            m_byName.erase(m_catalog.name(test));
        pairWhere([](const TestGroup&, const TestGroup&) { return true; });
    }

    /// The pairs of classes between which more than one test seems to have gone.
    std::set<std::pair<TestGroup, TestGroup>> busyRoutes() const
    {
        std::set<std::pair<TestGroup, TestGroup>> seen;
        std::set<std::pair<TestGroup, TestGroup>> busy;
        for (const auto& [name, tests] : m_byName) {
            if (tests.gone.size() != 1 || tests.arrived.size() != 1)
                continue;
            const std::pair route(m_catalog.placeOf(tests.gone[0]),
                                  m_catalog.placeOf(tests.arrived[0]));
            if (!seen.insert(route).second)
                busy.insert(route);
        }
        return busy;
    }

    bool sameOrRenamedFile(const TestGroup& from, const TestGroup& to) const
    {
        return from.file == to.file || m_fileMoves.contains({from.file, to.file});
    }

    const std::vector<Move>& moves() const { return m_moves; }

private:
    const TestCatalog& m_catalog;
    std::unordered_map<std::string_view, Namesakes> m_byName;
    std::set<std::pair<std::string_view, std::string_view>> m_fileMoves;
    std::deque<std::string> m_renamed;
    std::vector<Move> m_moves;
};

bool sameClass(const TestGroup& from, const TestGroup& to)
{
    return from.className == to.className && from.suites == to.suites;
}

/// As when "AttentionTests" is split into "AttentionTestsDevice".
bool relatedClass(const TestGroup& from, const TestGroup& to)
{
    return !from.className.empty() && !to.className.empty()
           && (contains(from.className, to.className) || contains(to.className, from.className));
}

} // namespace

std::vector<Move> pairMovedTests(const TestCatalog& catalog, std::span<const TestId> gone,
                                 std::span<const TestId> arrived, std::span<const TestId> stayed,
                                 std::span<const FileRename> renames)
{
    Pairing pairing(catalog, gone, arrived);
    using Group = const TestGroup&;
    if (!renames.empty()) {
        pairing.addRenames(renames);
        pairing.pairWhere([&](Group from, Group to) {
            return sameClass(from, to) && pairing.sameOrRenamedFile(from, to);
        });
    }
    pairing.pairWhere([](Group from, Group to) {
        return sameClass(from, to) && afterLast(from.file, '/') == afterLast(to.file, '/');
    });
    pairing.pairWhere(
        [](Group from, Group to) { return sameClass(from, to) && !from.className.empty(); });
    pairing.pairWhere([&](Group from, Group to) {
        return pairing.sameOrRenamedFile(from, to) && relatedClass(from, to);
    });
    pairing.pairWhere([&](Group from, Group to) { return pairing.sameOrRenamedFile(from, to); });
    pairing.pairWhere([busy = pairing.busyRoutes()](Group from, Group to) {
        return relatedClass(from, to) || busy.contains({from, to});
    });
    pairing.pairUniqueNames(stayed);
    return pairing.moves();
}

} // namespace crosshatch
