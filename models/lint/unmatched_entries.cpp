#include "models/domain/text.h"
#include "models/lint/faults.h"
#include "models/suite/list_rules.h"
#include "models/suite/test_identity.h"

#include <algorithm>

namespace crosshatch {
namespace {

struct ClassInRun {
    const NameForm* nameForm = nullptr;
    /// Null if its source was not found.
    std::shared_ptr<const TestClass> source;
};

/// Whether `name` starts as a `def` of the class does, or is the start of one.
bool mayGenerate(const TestClass& testClass, std::string_view name)
{
    return std::ranges::any_of(testClass.functions, [&](const TestFunction& function) {
        return containsCaseBlind(name, lowered(function.name))
               || containsCaseBlind(function.name, lowered(name));
    });
}

class UnmatchedEntries {
public:
    UnmatchedEntries(SuiteSources& sources, std::span<const MatrixPtr> runs, LintFindings& findings,
                     const std::stop_token& stop)
        : m_sources(sources), m_findings(findings)
    {
        for (const MatrixPtr& run : runs) {
            if (run->head().info.commit != runs.back()->head().info.commit)
                continue;
            for (const NameForm& nameForm : run->head().texts.nameForms)
                m_classes.emplace(
                    nameForm.className,
                    ClassInRun{&nameForm, sources.index().find(nameForm, stop).testClass});
            for (const Matrix::Row& row : run->rows())
                m_names.append(run->catalog().name(row.test)).append("_\n");
        }
    }

    void checkOperators()
    {
        // A set may feed several tests, and is in order if one of them has the operator.
        std::map<SiteKey, LintFinding> unknown;
        std::set<SiteKey> known;
        std::set<const TestClass*> done;
        for (const auto& [name, one] : m_classes) {
            if (!one.source || !done.insert(one.source.get()).second)
                continue;
            for (const TestFunction& function : one.source->functions)
                checkOperatorsOf(function, unknown, known);
        }
        for (auto& [key, finding] : unknown) {
            if (!known.contains(key))
                m_findings.push_back(std::move(finding));
        }
    }

    void checkList(const SkipList& list, const std::stop_token& stop)
    {
        const ListKey key = list.rules->key;
        const auto ofKey = key == ListKey::TestFile    ? classesOfFile(list)
                           : key == ListKey::TestClass ? classesNamed(list.key)
                                                       : std::vector<ClassInRun>();
        for (const ListEntry& entry : list.entries) {
            if (list.rules->form == EntryForm::Line && entry.qualifier.ends_with(".py")) {
                checkNodeId(entry, stop);
                continue;
            }
            if (!entry.name.starts_with("test") || !isOneWord(entry.name))
                continue;
            if (key != ListKey::Other)
                check(entry, ofKey);
            else if (!entry.qualifier.empty())
                check(entry, classesNamed(entry.qualifier));
        }
    }

    void checkNamedTest(const DeclaredSite& site)
    {
        Condition::Mentions mentions;
        site.gate.condition.addMentions(mentions);
        const auto& classes = mentions[fact::templateClass];
        const auto& functions = mentions[fact::function];
        if (classes.size() == 1 && functions.size() == 1)
            check({site, functions[0]}, classesNamed(classes[0]));
    }

private:
    void checkNodeId(const ListEntry& entry, const std::stop_token& stop)
    {
        const auto names = split(std::string_view(entry.name).substr(0, entry.name.find('[')), ":");
        if (names.empty() || names.size() > 2 || !names.back().starts_with("test"))
            return;
        const NameForm nameForm{entry.qualifier, std::string(names.size() == 2 ? names[0] : "")};
        check({entry.site, std::string(names.back())},
              {{&nameForm, m_sources.index().find(nameForm, stop).testClass}});
    }

    void checkOperatorsOf(const TestFunction& function, std::map<SiteKey, LintFinding>& unknown,
                          std::set<SiteKey>& known) const
    {
        for (const auto& [name, entries] : function.opEntries) {
            const bool exists = !function.operators || function.operators->contains(name)
                                || contains(m_names, "_" + name + "_\n")
                                || contains(m_names, function.name + "_" + name + "_");
            const auto& [op, variant] = entries.op;
            for (const SkipSite& site : entries.sites) {
                if (exists)
                    known.emplace(site.location);
                else
                    unknown.try_emplace(
                        SiteKey(site.location),
                        LintFinding{SiteFault::Kind::MatchesNothing,
                                    site.location,
                                    "the operators of " + function.name + " have no " + op
                                        + (variant.empty() ? "" : " with the variant " + variant),
                                    {function.location}});
            }
        }
    }

    std::vector<ClassInRun> classesNamed(const std::string& start) const
    {
        std::vector<ClassInRun> found;
        for (auto at = m_classes.lower_bound(start);
             at != m_classes.end() && at->first.starts_with(start); ++at)
            found.push_back(at->second);
        return found;
    }

    std::vector<ClassInRun> classesOfFile(const SkipList& list) const
    {
        std::vector<ClassInRun> found;
        for (const auto& [name, one] : m_classes) {
            if (namesFile(list, one.nameForm->file))
                found.push_back(one);
        }
        return found;
    }

    void check(const ListEntry& entry, const std::vector<ClassInRun>& classes)
    {
        const auto mayHaveIt = [&](const ClassInRun& one) {
            // Tests that are added by `setattr` have no `def`.
            return !one.source || mayGenerate(*one.source, entry.name)
                   || contains(one.source->module->file->text, "setattr(");
        };
        if (classes.empty() || std::ranges::any_of(classes, mayHaveIt) || isDefined(entry.name))
            return;
        const TestClass& source = *classes.front().source;
        m_findings.push_back({SiteFault::Kind::MatchesNothing, entry.site.location,
                              "no function of " + (source.name.empty() ? "its file" : source.name)
                                  + " (" + source.module->file->path + ") or elsewhere generates "
                                  + entry.name});
        if (source.location)
            m_findings.back().related.push_back(*source.location);
    }

    /// A class of the same name, or another class of the file, may not be in the runs.
    bool isDefined(std::string_view name)
    {
        if (!m_definitions)
            readDefinitions();
        const auto next = m_definitions->lower_bound(name);
        if (next != m_definitions->end() && next->starts_with(name))
            return true;
        for (auto start = name; start.size() > 4; start = beforeLast(start, '_')) {
            if (m_definitions->contains(start))
                return true;
        }
        return contains(m_names, name);
    }

    void readDefinitions()
    {
        m_definitions.emplace();
        for (const auto& tree : m_sources.trees()) {
            for (const std::string& path : tree->pythonFiles()) {
                std::string text;
                try {
                    text = tree->read(path).value_or("");
                } catch (const Error&) {
                    continue; // The index has warned of it.
                }
                for (auto at = text.find("def test"); at != text.npos;
                     at = text.find("def test", at + 1))
                    m_definitions->insert(
                        text.substr(at + 4, text.find_first_of("( ", at + 4) - at - 4));
            }
        }
    }

    SuiteSources& m_sources;
    LintFindings& m_findings;
    std::multimap<std::string, ClassInRun> m_classes;
    /// Those of all rows, each followed by an underscore and a newline.
    std::string m_names;
    std::optional<std::set<std::string, std::less<>>> m_definitions;
};

} // namespace

void addUnmatchedEntries(SuiteSources& sources, const Ledger& ledger,
                         std::span<const MatrixPtr> runs, LintFindings& findings,
                         const std::stop_token& stop)
{
    UnmatchedEntries entries(sources, runs, findings, stop);
    entries.checkOperators();
    for (const SkipList& list : sources.index().lists(stop).lists) {
        throwIfStopped(stop);
        entries.checkList(list, stop);
    }
    for (const DeclaredSite& site : ledger.sites) {
        if (site.location.file->inRepository && site.kind.is(SiteTrait::NamesTest))
            entries.checkNamedTest(site);
    }
}

} // namespace crosshatch
