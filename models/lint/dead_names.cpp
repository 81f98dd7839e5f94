#include "models/domain/text.h"
#include "models/lint/defined_names.h"
#include "models/lint/faults.h"
#include "models/suite/list_rules.h"
#include "models/suite/test_identity.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace crosshatch {
namespace {

/// The classes or files that the entries of one mechanism name. Where many are unknown, the list is
/// for tests that lie elsewhere, and nothing follows.
class Owners {
public:
    void addKnown(std::string_view name) { m_known.emplace(name); }
    void addUnknown(std::string_view name, const Location& site, const std::string& message)
    {
        m_unknown.emplace(name);
        m_findings.push_back({SiteFault::Kind::MatchesNothing, site, message});
    }

    void moveFindingsTo(LintFindings& findings)
    {
        if (!m_known.empty() && m_unknown.size() <= std::max<std::size_t>(m_known.size() / 3, 1))
            std::ranges::move(m_findings, std::back_inserter(findings));
    }

private:
    std::set<std::string> m_known;
    std::set<std::string> m_unknown;
    LintFindings m_findings;
};

bool hasPlainLabel(const Choice& choice)
{
    const auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '\\'; };
    return !choice.label.empty() && std::ranges::all_of(choice.label, isPlain)
           && std::ranges::all_of(choice.parameters, [](const Parameter& parameter) {
                  return !parameter.literal.empty() && !parameter.isDtype;
              });
}

/// Fixtures may add parts to an id, but each `parametrize` has one of its cases in it.
const Parametrizer* parametrizerWithout(std::string_view id, const TestFunction& function)
{
    const auto parts = "-" + std::string(id) + "-";
    for (const Parametrizer& parametrizer : function.pytestParametrizers) {
        const auto& choices = parametrizer.choices;
        if (parametrizer.kind != Parametrizer::Kind::Listed || choices.empty()
            || !std::ranges::all_of(choices, hasPlainLabel))
            continue;
        std::set<std::string_view> labels;
        const auto isInId = [&](const Choice& choice) {
            // pytest numbers equal ids.
            const bool isRepeated = !labels.insert(choice.label).second;
            return contains(parts, "-" + choice.label + (isRepeated ? "" : "-"));
        };
        if (std::ranges::none_of(choices, isInId))
            return &parametrizer;
    }
    return nullptr;
}

class DeadNameSearch {
public:
    DeadNameSearch(SuiteSources& sources, const DefinedNames& names, LintFindings& findings,
                   const std::stop_token& stop)
        : m_sources(sources), m_names(names), m_findings(findings), m_stop(stop)
    {
    }

    void checkEntry(const SkipList& list, const ListEntry& entry)
    {
        const Location& site = entry.site.location;
        Owners& owners = m_owners[entry.site.kind.name];
        if (entry.qualifier.ends_with(".py") || contains(entry.qualifier, ".py::"))
            return checkNodeId(nodeIdOfEntry(list, entry), list.rules->covers != nullptr, site,
                               owners);
        if (!entry.name.starts_with("test") || !isOneWord(entry.name))
            return;
        const ListKey key = list.rules->key;
        const auto& className = key == ListKey::TestClass ? list.key : entry.qualifier;
        if (key == ListKey::TestFile) {
            // Such an entry may also be a part of the name of a file or a class.
            if (contains(entry.name, "_") && !containsCaseBlind(list.key, lowered(entry.name))
                && !m_names.mayGenerate(entry.name) && !m_names.fileMayHideTests(list.key))
                addDeadTest(site, entry.name);
        } else if (!className.empty()) {
            checkTestOfClass(className, entry.name, site, owners);
        }
    }

    /// Such a site is compared with the names of the `class` and the `def` as they are written.
    void checkNamedTest(const DeclaredSite& site)
    {
        Condition::Mentions mentions;
        site.gate.condition.addMentions(mentions);
        const auto& classes = mentions[fact::templateClass];
        const auto& functions = mentions[fact::function];
        Owners& owners = m_owners[site.kind.name];
        if (classes.size() != 1)
            return;
        if (!m_names.hasClass(classes[0]))
            return addDeadClass(classes[0], site.location, owners);
        owners.addKnown(classes[0]);
        if (functions.size() == 1 && !m_names.hasFunction(functions[0])
            && !classMayHideTests(classes[0]))
            m_findings.push_back({SiteFault::Kind::MatchesNothing, site.location,
                                  "no test function in the sources is named " + functions[0]});
    }

    void finish()
    {
        for (auto& [kind, owners] : m_owners)
            owners.moveFindingsTo(m_findings);
    }

private:
    bool classMayHideTests(std::string_view name)
    {
        const auto [known, isNew] = m_hidesTests.try_emplace(std::string(name));
        if (isNew)
            known->second = m_names.classMayHideTests(name);
        return known->second;
    }

    void addDeadTest(const Location& site, const std::string& name)
    {
        m_findings.push_back({SiteFault::Kind::MatchesNothing, site,
                              "no test function in the sources generates " + name});
    }

    static void addDeadClass(const std::string& name, const Location& site, Owners& owners)
    {
        owners.addUnknown(name, site, "no file of the sources defines the class " + name);
    }

    void checkTestOfClass(const std::string& className, const std::string& name,
                          const Location& site, Owners& owners)
    {
        const auto [known, isNew] = m_classesBehind.try_emplace(className);
        if (isNew)
            known->second = m_names.classesBehind(className);
        if (known->second.empty())
            return addDeadClass(className, site, owners);
        owners.addKnown(className);
        if (std::ranges::none_of(known->second, [&](auto one) { return classMayHideTests(one); })
            && !m_names.mayGenerate(name))
            addDeadTest(site, name);
    }

    void checkNodeId(std::string_view id, bool isPrefix, const Location& site, Owners& owners)
    {
        const auto bracket = std::min(id.find('['), id.size());
        const auto parts = split(id.substr(0, bracket), ":");
        if (parts.empty() || !parts[0].ends_with(".py"))
            return;
        const std::string path(parts[0]);
        if (!m_names.hasFile(path))
            return owners.addUnknown(path, site, "the sources have no file " + path);
        owners.addKnown(path);
        if (parts.size() < 2 || parts.size() > 3 || !parts.back().starts_with("test")
            || m_names.fileMayHideTests(path))
            return;
        const std::string className(parts.size() == 3 ? parts[1] : "");
        const std::string name(parts.back());
        const auto testClass = m_sources.index().find({path, className}, m_stop).testClass;
        if (!testClass) {
            if (!className.empty() && m_names.classesBehind(className).empty())
                m_findings.push_back({SiteFault::Kind::MatchesNothing, site,
                                      "no file of the sources defines the class " + className});
            return;
        }
        const auto& functions = functionsOf(*testClass);
        const auto exact = functions.find(name);
        if (exact != functions.end() && id.ends_with(']') && bracket < id.size())
            checkCase(id.substr(bracket + 1, id.size() - bracket - 2), *exact->second, site);
        else if (exact == functions.end()
                 && !mayHave(*testClass, name, isPrefix && bracket == id.size()))
            m_findings.push_back({SiteFault::Kind::MatchesNothing, site,
                                  (className.empty() ? path : className) + " has no test " + name});
    }

    using Functions = std::map<std::string_view, const TestFunction*>;

    const Functions& functionsOf(const TestClass& testClass)
    {
        const auto [known, isNew] = m_functions.try_emplace(&testClass);
        for (std::size_t at = 0; isNew && at < testClass.functions.size(); ++at)
            known->second.emplace(testClass.functions[at].name, &testClass.functions[at]);
        return known->second;
    }

    /// For a name that is none of its functions'.
    bool mayHave(const TestClass& testClass, std::string_view name, bool isPrefix)
    {
        const auto& functions = functionsOf(testClass);
        if (const auto next = functions.lower_bound(name);
            isPrefix && next != functions.end() && next->first.starts_with(name))
            return true;
        // Generators add to the names of methods, and of functions that they decorate.
        for (std::size_t size = 1; size < name.size(); ++size) {
            const auto start = functions.find(name.substr(0, size));
            if (start != functions.end() && !isLower(name[size])
                && (testClass.location || start->second->isDecorated))
                return true;
        }
        // It may be assigned or imported in a way that was not read.
        return (testClass.location && classMayHideTests(testClass.name))
               || (m_names.hasFunction(name) && testClass.module->names.contains(name));
    }

    void checkCase(std::string_view id, const TestFunction& function, const Location& site)
    {
        const Parametrizer* lacking = parametrizerWithout(id, function);
        if (!lacking || m_names.respellsParameters())
            return;
        std::vector<std::string_view> parameters;
        for (const Parameter& parameter : lacking->choices.front().parameters)
            parameters.emplace_back(parameter.name);
        m_findings.push_back({SiteFault::Kind::MatchesNothing,
                              site,
                              function.name + " has no case [" + std::string(id)
                                  + "]: it holds none of the values of " + joined(parameters, ", "),
                              {function.location}});
    }

    SuiteSources& m_sources;
    const DefinedNames& m_names;
    LintFindings& m_findings;
    std::stop_token m_stop;
    /// By the kind of site.
    std::map<std::string_view, Owners> m_owners;
    std::map<std::string, std::vector<std::string_view>> m_classesBehind;
    std::map<std::string, bool> m_hidesTests;
    std::map<const TestClass*, Functions> m_functions;
};

} // namespace

void addDeadNames(SuiteSources& sources, const Ledger& ledger, const DefinedNames& names,
                  LintFindings& findings, const std::stop_token& stop)
{
    DeadNameSearch search(sources, names, findings, stop);
    for (const SkipList& list : sources.index().lists(stop).lists) {
        for (const ListEntry& entry : list.entries) {
            throwIfStopped(stop);
            // The lists are those of all trees, and a ledger may be of a few files.
            if (ledger.indexOf(entry.site.location))
                search.checkEntry(list, entry);
        }
    }
    for (const DeclaredSite& site : ledger.sites) {
        if (site.kind.is(SiteTrait::NamesTest))
            search.checkNamedTest(site);
    }
    search.finish();
}

} // namespace crosshatch
