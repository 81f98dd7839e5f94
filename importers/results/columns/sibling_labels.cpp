#include "importers/results/columns/sibling_columns.h"

#include "models/domain/report_name.h"
#include "models/domain/text.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>

namespace crosshatch {
namespace {

constexpr std::uint32_t noNode = std::numeric_limits<std::uint32_t>::max();

/// A folder or file, with all reports of one kind below it.
struct PathNode {
    std::vector<PathWord> words;
    std::size_t depth = 0;
    bool isFolder = false;
    std::size_t tests = 0;
    std::size_t skips = 0;
    bool hasTwin = false;
};

/// What two siblings have in common.
struct Overlap {
    std::size_t tests = 0;
    std::size_t ranInBoth = 0;
    std::size_t failedInNeither = 0;
};

bool holdsWord(const std::vector<PathWord>& words, const std::string& text)
{
    return std::ranges::count(words, text, &PathWord::text) > 0;
}

/// Once two numbered reports are twins, all numbers tell: else the evidence that the others are no
/// retries would lie in other columns.
std::string withAnyCounter(const std::string& word)
{
    return word.size() == 1 && isDigit(word[0]) ? "#" : word;
}

class SiblingTree {
public:
    SiblingTree(std::span<ColumnShare* const> shares, std::string_view column)
        : m_shares(shares), m_isNameless(column == "default")
    {
        for (const auto word : split("junit junitxml report reports result results test tests xml "
                                     "pytest output out log logs artifact artifacts copy",
                                     " "))
            m_idleWords.emplace(word);
        for (const auto word : split(column, "/+-_"))
            m_idleWords.emplace(word);
        for (const ColumnShare* share : shares)
            addChain(*share->report);
        measureOverlaps();
        for (const auto& [pair, overlap] : m_overlaps)
            compare(m_nodes[pair.first], m_nodes[pair.second], overlap);
    }

    std::vector<std::string> labelsOf(std::size_t report) const
    {
        std::vector<std::string> labels;
        for (const std::uint32_t id : m_chains[report]) {
            if (auto label = labelOf(m_nodes[id]); !label.empty())
                labels.push_back(std::move(label));
        }
        return labels;
    }

private:
    /// A log beside its XML is the same run, so each kind of report has a tree of its own.
    void addChain(const ReportInfo& report)
    {
        auto& chain = m_chains.emplace_back();
        std::string key(evidenceNames[raw(report.evidence)]);
        const ReportName name(report.path);
        for (const auto& words : name.parts) {
            for (const PathWord& word : words)
                key += " " + word.text;
            const auto [entry, isNew] =
                m_ids.try_emplace(key += '/', static_cast<std::uint32_t>(m_nodes.size()));
            if (isNew)
                m_nodes.push_back({words, chain.size(), &words != &name.parts.back()});
            chain.push_back(entry->second);
        }
    }

    /// In the order of the tree, each holder of a test is compared with the one before it.
    void measureOverlaps()
    {
        std::vector<std::uint32_t> order(m_shares.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](auto at) {
            return std::tie(m_shares[at]->report->evidence, m_chains[at]);
        });
        std::uint32_t lowest = noNode;
        std::uint32_t highest = 0;
        for (const ColumnShare* share : m_shares) {
            for (const Attempt& attempt : share->attempts) {
                lowest = std::min(lowest, raw(attempt.test));
                highest = std::max(highest, raw(attempt.test));
            }
        }
        std::vector<std::pair<std::uint32_t, Outcome>> holders(
            lowest == noNode ? 0 : highest - lowest + 1, {noNode, Outcome::Absent});
        for (const std::uint32_t at : order) {
            for (const Attempt& attempt : m_shares[at]->attempts) {
                auto& [holder, outcome] = holders[raw(attempt.test) - lowest];
                if (holder != at && !attempt.retried) {
                    count(at, attempt.outcome, holder, outcome);
                    holder = at;
                    outcome = attempt.outcome;
                }
            }
        }
    }

    void count(std::uint32_t report, Outcome outcome, std::uint32_t before, Outcome earlier)
    {
        const auto& chain = m_chains[report];
        auto own = chain.begin();
        if (before != noNode
            && m_shares[before]->report->evidence == m_shares[report]->report->evidence) {
            const auto [mine, other] = std::ranges::mismatch(chain, m_chains[before]);
            own = mine;
            if (own != chain.end() && other != m_chains[before].end()) {
                Overlap& overlap = m_overlaps[{*other, *own}];
                ++overlap.tests;
                overlap.ranInBoth += outcome != Outcome::Skip && earlier != Outcome::Skip ? 1 : 0;
                overlap.failedInNeither += invitesRetry(outcome) || invitesRetry(earlier) ? 0 : 1;
            }
        }
        for (; own != chain.end(); ++own) {
            ++m_nodes[*own].tests;
            m_nodes[*own].skips += outcome == Outcome::Skip ? 1 : 0;
        }
    }

    void compare(PathNode& one, PathNode& other, const Overlap& overlap)
    {
        // Some runners make shards by skipping the tests of the others.
        const bool areShards =
            overlap.ranInBoth == 0 && one.skips < one.tests && other.skips < other.tests;
        if (2 * overlap.tests < std::min(one.tests, other.tests))
            return;
        std::vector<std::string> telling;
        for (const auto& [own, rest] : {std::pair(&one, &other), {&other, &one}}) {
            for (const PathWord& word : own->words) {
                if (!holdsWord(rest->words, word.text) && !m_idleWords.contains(word.text))
                    telling.push_back(withAnyCounter(word.text));
            }
        }
        const bool areNumbered = std::ranges::count(telling, "#") == std::ssize(telling);
        const bool isRetry = overlap.failedInNeither == 0 && one.tests != other.tests;
        if (areNumbered && (areShards || isRetry))
            return;
        one.hasTwin = other.hasTwin = true;
        for (std::string& word : telling)
            m_tellingWords.emplace(one.depth, std::move(word));
    }

    std::string labelOf(const PathNode& node) const
    {
        // "test_jax.xml" is about jax, and may have run anywhere.
        if (!node.hasTwin && (m_tellingWords.empty() || isNamedAfterTest(node)))
            return {};
        const auto spell = [&](auto isWanted) {
            std::string label;
            for (const PathWord& word : node.words) {
                if (isWanted(word.text))
                    label += (label.empty() ? "" : std::string(1, word.separator)) + word.text;
            }
            return label;
        };
        auto label = spell([&](const std::string& word) {
            return m_tellingWords.contains({node.depth, withAnyCounter(word)});
        });
        // "numpy" beside "jax.numpy" has no word of its own, and is no default.
        if (label.empty() && node.hasTwin && node.isFolder && m_isNameless
            && !isNamedAfterTest(node))
            return spell([&](const std::string& word) { return !m_idleWords.contains(word); });
        return label;
    }

    static bool isNamedAfterTest(const PathNode& node)
    {
        return std::ranges::adjacent_find(node.words,
                                          [](const PathWord& one, const PathWord& next) {
                                              return one.text == "test" && next.separator == '_'
                                                     && !next.text.starts_with("result")
                                                     && !next.text.starts_with("report");
                                          })
               != node.words.end();
    }

    std::span<ColumnShare* const> m_shares;
    bool m_isNameless;
    /// Words that tell nothing of where tests ran.
    std::set<std::string> m_idleWords;
    std::map<std::string, std::uint32_t> m_ids;
    std::vector<PathNode> m_nodes;
    /// By report: its folders and its file.
    std::vector<std::vector<std::uint32_t>> m_chains;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Overlap> m_overlaps;
    /// With their depth in the tree.
    std::set<std::pair<std::size_t, std::string>> m_tellingWords;
};

} // namespace

std::vector<std::vector<std::string>> siblingLabels(std::span<ColumnShare* const> shares,
                                                    std::string_view column)
{
    const SiblingTree tree(shares, column);
    std::vector<std::vector<std::string>> labels;
    labels.reserve(shares.size());
    for (std::size_t at = 0; at < shares.size(); ++at)
        labels.push_back(tree.labelsOf(at));
    return labels;
}

} // namespace crosshatch
