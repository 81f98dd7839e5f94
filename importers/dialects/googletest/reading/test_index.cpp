#include "importers/dialects/googletest/cpp/test_names.h"
#include "importers/dialects/googletest/filters/filter_list.h"
#include "importers/dialects/googletest/reading/reachable_skips.h"
#include "importers/dialects/googletest/reading/reported_skip.h"
#include "importers/dialects/googletest/reading/sites.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch::googletest {
namespace {

using Unit = CppProject::Unit;

struct Candidate {
    Unit* unit = nullptr;
    const Definition* test = nullptr;
};

bool disables(const Disabling& one, const Definition& test, const CaseName& name)
{
    if (one.suite != test.owner || (one.isConditional && !name.isDisabled()))
        return false;
    switch (one.scope) {
    case Disabling::Scope::Test:
        return one.testBegin == test.location.begin && one.name == test.name;
    case Disabling::Scope::Suite:
        return test.writtenOwner != test.owner;
    case Disabling::Scope::Instantiation:
        return contains(name.suite, "/") && plainName(leadingWord(name.suite)) == one.name;
    }
    return false;
}

class CppTestIndex final : public TestFinder {
public:
    explicit CppTestIndex(SourceTrees trees) : m_project(std::move(trees)) {}

    std::optional<TestLookup> findTest(const NameForm& nameForm, std::string_view reportedName,
                                       std::string_view message,
                                       const std::stop_token& stop) override
    {
        const auto name = caseNameOf(nameForm.file, nameForm.className, reportedName);
        const ReportedSkip skip(message);
        auto found = name ? candidatesFor(nameForm.file, *name, stop) : std::vector<Candidate>();
        if (found.empty())
            return isCppFile(nameForm.file) ? std::optional(missing(nameForm, reportedName))
                                            : std::nullopt;
        const auto keepIfAny = [&](const auto& fits) {
            if (std::ranges::any_of(found, fits))
                std::erase_if(found, std::not_fn(fits));
        };
        keepIfAny([&](const Candidate& one) { return skip.isIn(one.test->location); });
        keepIfAny(
            [&](const Candidate& one) { return one.test->writtenName == leadingWord(name->test); });
        keepIfAny([&](const Candidate& one) {
            return std::ranges::count(split(name->suite, "/"), one.test->writtenOwner) > 0;
        });
        if (found.front().unit != found.back().unit)
            return TestLookup{std::nullopt, "several files define " + name->whole()};

        const auto [unit, test] = found.front();
        auto reachable = m_reachable.find(unit);
        if (reachable == m_reachable.end())
            reachable =
                m_reachable.emplace(unit, ReachableSkips(m_project.visibleFrom(*unit))).first;
        const auto module = std::make_shared<ModuleOutline>(ModuleOutline{unit->file});
        TestFunction function{std::string(test->writtenName), test->location, module};
        function.sites = reachable->second.of(*test);
        const bool isAsReported = skip.pointAt(function.sites, test->location, m_project);
        auto suite = std::make_shared<TestClass>(TestClass{std::string(test->writtenOwner),
                                                           module,
                                                           std::nullopt,
                                                           disablingsOf(found.front(), *name, stop),
                                                           {std::move(function)}});
        GeneratedTest generated{suite, suite->functions.data()};
        // Only the build knows which branch of an `#if` it took.
        generated.guessed = found.size() > 1 || !isAsReported;
        return TestLookup{std::move(generated)};
    }

    std::shared_ptr<const SourceFile> findFile(const std::string& reportedFile) override
    {
        const auto units = m_project.filesLike(reportedFile);
        return units.size() == 1 ? units[0]->file : nullptr;
    }

    const SkipLists& lists(const std::stop_token& stop) override
    {
        if (m_lists)
            return *m_lists;
        SkipLists all;
        for (std::size_t tree = 0; tree < m_project.trees().size(); ++tree) {
            throwIfStopped(stop);
            for (const std::string& path : m_project.trees()[tree]->files()) {
                if (const auto file = isFilterFile(path) ? m_project.read(tree, path) : nullptr)
                    readFilterList(file, all);
            }
        }
        for (const SkipList& list : m_lists.emplace(std::move(all)).lists) {
            for (const ListEntry& entry : list.entries) {
                EntryMatch match = list.rules->match(list, entry);
                m_entries.emplace(match.key, std::pair(&entry.site, std::move(match.names)));
            }
        }
        return *m_lists;
    }

    std::vector<ApplicableSite> listedSites(const ListedTest& test,
                                            const std::stop_token& stop) override
    {
        std::vector<ApplicableSite> found;
        const auto name = caseNameOf(test.file, test.className, test.name);
        if (!name || lists(stop).lists.empty())
            return found;
        for (const std::string& key : {keyOfName(name->whole()), keyOfEveryTest()}) {
            for (auto [at, end] = m_entries.equal_range(key); at != end; ++at) {
                const auto& [site, names] = at->second;
                if (const Truth applies = site->gate.condition.evaluate(test.facts);
                    applies != Truth::No && names(test))
                    found.push_back({site, applies});
            }
        }
        return found;
    }

    std::vector<SkipSite> sitesThatSay(std::string_view message,
                                       const std::string& /*reportedFile*/,
                                       const std::stop_token& /*stop*/) override
    {
        return ReportedSkip(message).sites(m_project);
    }

    const std::vector<Diagnostic>& warnings() const override { return m_project.warnings(); }

private:
    std::vector<Candidate> candidatesFor(const std::string& file, const CaseName& name,
                                         const std::stop_token& stop)
    {
        const auto test = plainName(leadingWord(name.test));
        const auto parts = split(name.suite, "/");
        std::vector<Candidate> found;
        // The suite follows the prefix of its instantiation, if it has one.
        for (auto at = std::min<std::size_t>(parts.size(), 2); at-- > 0 && found.empty();) {
            const auto suite = plainName(parts[at]);
            for (Unit* unit : isCppFile(file) ? m_project.filesLike(file)
                                              : m_project.filesWithSuite(suite, stop)) {
                const auto [tests, isNew] = m_tests.try_emplace(unit);
                for (const Definition& one :
                     isNew ? std::span(unit->outline().tests) : std::span<const Definition>())
                    tests->second[{one.owner, one.name}].push_back({unit, &one});
                if (const auto same = tests->second.find({suite, test});
                    same != tests->second.end())
                    found.insert(found.end(), same->second.begin(), same->second.end());
            }
        }
        return found;
    }

    SkipSites disablingsOf(const Candidate& candidate, const CaseName& name,
                           const std::stop_token& stop)
    {
        SkipSites sites;
        const auto addFrom = [&](Unit& unit) {
            for (const Disabling& one : unit.outline().disablings) {
                if (disables(one, *candidate.test, name)
                    && (&unit == candidate.unit || one.scope == Disabling::Scope::Instantiation)) {
                    sites.push_back(siteOf(one));
                    sites.back().gate.condition = {};
                }
            }
        };
        addFrom(*candidate.unit);
        // A suite may be instantiated in another file, whose macro then starts with that prefix.
        if (sites.empty() && name.suite.starts_with(disabledPrefix)) {
            for (Unit* unit : m_project.filesWithSuite(plainName(leadingWord(name.suite)), stop))
                addFrom(*unit);
        }
        return sites;
    }

    TestLookup missing(const NameForm& nameForm, std::string_view name)
    {
        const auto units = m_project.filesLike(nameForm.file);
        if (units.empty())
            return {std::nullopt, nameForm.file
                                      + " is not among the C++ files that were searched; name the "
                                        "checkout that holds it with --source"};
        return {std::nullopt, "no test in " + units[0]->file->path + " is written as "
                                  + nameForm.className + "." + std::string(name)
                                  + "; a macro may generate it"};
    }

    CppProject m_project;
    std::map<Unit*, std::map<std::pair<std::string_view, std::string_view>, std::vector<Candidate>>>
        m_tests;
    std::map<Unit*, ReachableSkips> m_reachable;
    std::optional<SkipLists> m_lists;
    std::multimap<std::string, std::pair<const SkipSite*, std::function<bool(const ListedTest&)>>>
        m_entries;
};

} // namespace

std::unique_ptr<TestFinder> indexTests(SourceTrees trees)
{
    return std::make_unique<CppTestIndex>(std::move(trees));
}

} // namespace crosshatch::googletest
