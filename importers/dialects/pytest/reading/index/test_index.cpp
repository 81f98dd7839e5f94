#include "importers/dialects/pytest/reading/index/class_reader.h"
#include "importers/dialects/pytest/reading/index/python_reader.h"
#include "importers/dialects/pytest/reading/index/recorded_code.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/lists/list_search.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/walk.h"
#include "models/domain/parallel.h"
#include "models/domain/text.h"
#include "models/suite/list_rules.h"

#include <filesystem>

namespace crosshatch {

using python::Module;

namespace {

/// "TestZoom" for "TestZoom_0_edge" and "TestZoom_param_0_{factor=0.5}", which class decorators
/// generate. Empty for any other name.
std::string_view templateOfNumberedClass(std::string_view name)
{
    for (auto at = name.find('_', 1); at != name.npos; at = name.find('_', at + 1)) {
        const auto number = name.substr(at + (name.substr(at).starts_with("_param_") ? 7 : 1));
        if (!number.empty() && isDigit(number[0]))
            return name.substr(0, at);
    }
    return {};
}

struct CandidateEntry {
    const SkipSite* site = nullptr;
    std::function<bool(const ListedTest&)> names;
    bool actsFirst = false;
};

/// By the key that their lists' rules give them.
using CandidateEntries = std::unordered_map<std::string, std::vector<CandidateEntry>>;

CandidateEntries candidatesIn(const SkipLists& lists)
{
    CandidateEntries byKey;
    for (const SkipList& list : lists.lists) {
        for (const ListEntry& entry : list.entries) {
            EntryMatch match = list.rules->match(list, entry);
            byKey[std::move(match.key)].push_back(
                {&entry.site, std::move(match.names), list.rules->actsFirst});
        }
    }
    return byKey;
}

/// In the order in which they would act.
std::vector<ApplicableSite> sitesNaming(const ListedTest& test, const CandidateEntries& byKey)
{
    std::vector<ApplicableSite> found;
    if (byKey.empty())
        return found;
    std::ptrdiff_t actingFirst = 0;
    for (const std::string& key : keysOf(test)) {
        const auto candidates = byKey.find(key);
        if (candidates == byKey.end())
            continue;
        for (const auto& [site, names, actsFirst] : candidates->second) {
            const Truth applies =
                names(test) ? site->gate.condition.evaluate(test.facts) : Truth::No;
            if (applies != Truth::No)
                found.insert(actsFirst ? found.begin() + actingFirst++ : found.end(),
                             {site, applies});
        }
    }
    return found;
}

class PythonTestIndex final : public TestIndex {
public:
    explicit PythonTestIndex(SourceTrees trees) : m_project(std::move(trees), isKnownToMechanisms)
    {
    }

    const ClassLookup& find(const NameForm& nameForm, const std::stop_token& stop) override
    {
        const auto key = std::pair(nameForm.file, nameForm.className);
        if (const auto known = m_lookups.find(key); known != m_lookups.end())
            return known->second;
        m_project.renewBudget(stop);
        return m_lookups.emplace(key, lookUp(nameForm)).first->second;
    }

    void prepare(std::span<const NameForm> classes, const std::stop_token& stop) override
    {
        const auto findAll = [&] {
            for (const NameForm& nameForm : classes)
                find(nameForm, stop);
        };
        if (m_candidates)
            return findAll();
        m_listSearch = std::make_unique<ListSearch>(m_project.trees());
        forEachInParallel(1 + m_listSearch->shareCount(), [&](std::size_t task) {
            task == 0 ? findAll() : m_listSearch->readShare(task - 1, stop);
        });
        m_project.renewBudget(stop);
        m_lists = m_listSearch->take(m_project);
        m_candidates = candidatesIn(m_lists);
    }

    /// Nothing if no file fits, several if it is not clear which.
    const std::vector<const Module*>& modulesFor(const std::string& reportedFile)
    {
        if (const auto known = m_modules.find(reportedFile); known != m_modules.end())
            return known->second;
        const auto path =
            std::filesystem::path(replaced(reportedFile, '\\', '/')).lexically_normal();
        std::vector<const Module*> found;
        for (std::size_t tree = 0; found.empty() && tree < m_project.trees().size(); ++tree)
            found = modulesIn(tree, path.string());
        return m_modules[reportedFile] = std::move(found);
    }

    const SkipLists& lists(const std::stop_token& stop) override
    {
        prepare({}, stop);
        return m_lists;
    }

    std::vector<ApplicableSite> listedSites(const ListedTest& test,
                                            const std::stop_token& stop) override
    {
        lists(stop);
        return sitesNaming(test, *m_candidates);
    }

    std::shared_ptr<const SourceFile> findFile(const std::string& reportedFile) override
    {
        m_project.renewBudget({});
        const auto& modules = modulesFor(reportedFile);
        return modules.size() == 1 ? modules.front()->file : nullptr;
    }

    std::vector<SkipSite> sitesThatSay(std::string_view message, const std::string& reportedFile,
                                       const std::stop_token& stop) override
    {
        m_project.renewBudget(stop);
        const auto& modules = modulesFor(reportedFile);
        std::vector<SkipSite> found;
        const auto search = [&](const Module& module) {
            for (const SkipSite& site : declaredIn(&module, stop)) {
                if (site.gate.effect != Effect::Omit && site.gate.reason.hasText()
                    && site.gate.reason.matches(message))
                    found.push_back(site);
            }
        };
        if (modules.size() != 1)
            return found;
        search(*modules[0]);
        if (!found.empty() || message.empty())
            return found;
        // A generator of tests may be imported. Only one that spells the reason out is read.
        for (const Module* imported : importsOf(*modules[0], stop)) {
            if (contains(imported->file->text, message))
                search(*imported);
        }
        return found;
    }

    const FileThatRan& fileThatRan(std::string_view path, std::string_view digest) override
    {
        const auto key = std::pair<std::string, std::string>(path, digest);
        if (const auto known = m_filesThatRan.find(key); known != m_filesThatRan.end())
            return known->second;
        m_project.renewBudget({});
        return m_filesThatRan[key] = findFileThatRan(m_project, key.first, digest);
    }

    const SkipSite& siteAt(const FileThatRan& ran, std::uint32_t line, std::string_view kind,
                           Effect effect, std::span<const ApplicableSite> read,
                           const std::stop_token& stop) override
    {
        const auto key = std::tuple(&ran, line, std::string(kind), effect);
        if (!m_sitesOfCode.contains(key)) {
            m_project.renewBudget(stop);
            m_sitesOfCode[key] = siteOfCode(m_project, ran, line, kind, effect);
        }
        const SkipSite& ofCode = m_sitesOfCode[key];
        const SkipSite* best = &ofCode;
        int bestLikeness = 0;
        const auto consider = [&](const SkipSite& site) {
            if (const int likeness = likenessOf(site, ofCode); likeness > bestLikeness)
                std::tie(best, bestLikeness) = std::pair(&site, likeness);
        };
        for (const ApplicableSite& one : read)
            consider(*one.site);
        if (const SourceFile& file = *ofCode.location.file;
            bestLikeness == 0 && file.inRepository && file.path.ends_with(".py"))
            std::ranges::for_each(declaredIn(m_project.load(0, file.path), stop), consider);
        return *best;
    }

    const std::vector<Diagnostic>& warnings() const override { return m_project.warnings(); }

private:
    const std::vector<const Module*>& importsOf(const Module& module, const std::stop_token& stop)
    {
        if (const auto known = m_imported.find(&module); known != m_imported.end())
            return known->second;
        m_project.renewBudget(stop);
        std::vector<const Module*> found;
        for (const auto& [name, bindings] : m_project.bindingsOf(module.syntax.root).names) {
            for (const python::Binding& binding : bindings) {
                const Module* imported = m_project.import(binding.module, module);
                if (imported && std::ranges::count(found, imported) == 0)
                    found.push_back(imported);
            }
        }
        return m_imported[&module] = std::move(found);
    }

    const std::vector<DeclaredSite>& declaredIn(const Module* module, const std::stop_token& stop)
    {
        const auto [known, isNew] = m_declared.try_emplace(module);
        if (isNew && module) {
            m_project.renewBudget(stop);
            addDeclaredSites(rootOf(*module), known->second);
        }
        return known->second.sites;
    }

    std::vector<const Module*> modulesIn(std::size_t tree, const std::string& path)
    {
        if (!path.ends_with(".py"))
            return {};
        // The runner may have been started in a folder, or have written where CI kept its checkout.
        for (std::string_view tail = path;; tail = tail.substr(tail.find('/') + 1)) {
            const bool isInside = !tail.starts_with('/') && !tail.starts_with("../");
            for (const std::string& root : runnerFolders()) {
                if (const auto* module =
                        isInside ? m_project.load(tree, root + std::string(tail)) : nullptr)
                    return {module};
            }
            if (!contains(tail, "/") || (isInside && !path.starts_with('/')))
                break;
        }
        std::vector<const Module*> found;
        for (const auto& candidate : m_project.filesOf(tree)) {
            if (const auto* module =
                    candidate.ends_with("/" + path) ? m_project.load(tree, candidate) : nullptr)
                found.push_back(module);
        }
        return found;
    }

    ClassLookup lookUp(const NameForm& nameForm)
    {
        if (nameForm.file.empty())
            return {nullptr, "the report does not say which file holds this test"};
        const auto& modules = modulesFor(nameForm.file);
        if (modules.empty())
            return {nullptr, nameForm.file
                                 + " is not among the Python files that were searched; name the "
                                   "checkout that holds it with --source"};
        std::vector<std::shared_ptr<const TestClass>> found;
        for (const Module* module : modules) {
            if (auto testClass = classIn(*module, nameForm))
                found.push_back(std::move(testClass));
        }
        if (found.size() == 1)
            return {found.front()};
        if (found.size() > 1)
            return {nullptr, "several files could be the reported " + nameForm.file};
        return {nullptr,
                modules.front()->file->path + " defines no class behind " + nameForm.className};
    }

    std::shared_ptr<const TestClass> classIn(const Module& module, const NameForm& nameForm)
    {
        const std::string_view name = nameForm.className;
        if (name.empty())
            return std::make_shared<TestClass>(readPlainFunctions(module, m_caches));
        std::vector candidates{name, name.substr(0, name.size() - nameForm.device.size())};
        if (const auto stem = templateOfNumberedClass(name);
            !stem.empty() && finalValue(stem, scopeOf(module)).expr.is("decorated_definition"))
            candidates.push_back(stem);
        for (const auto candidate : candidates) {
            auto& known = m_read[{&module, std::string(candidate)}];
            auto value = known ? python::Value{} : finalValue(candidate, scopeOf(module));
            // `TestFoo = decorator(TestFoo)`.
            for (int step = 0; step < 8 && value.expr.is("call"); ++step) {
                const python::Expr inner = readCall(value.expr).arguments.get(0, "");
                value = inner && inner.node->text == candidate ? resolve(inner) : python::Value{};
            }
            if (value.definition().is("class_definition"))
                known =
                    std::make_shared<TestClass>(readClass(module, candidate, value.expr, m_caches));
            else if (const auto copy =
                         known ? std::nullopt
                               : askMechanisms<&Mechanism::copyNamed>(candidate, module))
                known = std::make_shared<TestClass>(readCopy(module, candidate, *copy, m_caches));
            if (known)
                return known;
        }
        return importedClass(module, nameForm);
    }

    /// A class that another module generates, and this one imports under its generated name.
    std::shared_ptr<const TestClass> importedClass(const Module& module, const NameForm& nameForm)
    {
        const auto& names = m_project.bindingsOf(module.syntax.root).names;
        const auto bound = names.find(nameForm.className);
        const python::Descent descent(module, module.syntax.root);
        if (descent.refused() || bound == names.end() || bound->second.empty()
            || bound->second.back().member != nameForm.className)
            return nullptr;
        const Module* origin = m_project.import(bound->second.back().module, module);
        return origin ? classIn(*origin, nameForm) : nullptr;
    }

    python::Project m_project;
    MechanismCaches m_caches;
    /// It is kept for its parses, which tracing needs too.
    std::unique_ptr<ListSearch> m_listSearch;
    SkipLists m_lists;
    std::optional<CandidateEntries> m_candidates;
    std::map<const Module*, Ledger> m_declared;
    std::map<const Module*, std::vector<const Module*>> m_imported;
    std::map<std::pair<std::string, std::string>, FileThatRan> m_filesThatRan;
    std::map<std::tuple<const FileThatRan*, std::uint32_t, std::string, Effect>, SkipSite>
        m_sitesOfCode;
    std::map<std::string, std::vector<const Module*>> m_modules;
    std::map<std::pair<const Module*, std::string>, std::shared_ptr<const TestClass>> m_read;
    std::map<std::pair<std::string, std::string>, ClassLookup> m_lookups;
};

} // namespace

std::unique_ptr<TestIndex> indexPythonTests(SourceTrees trees)
{
    return std::make_unique<PythonTestIndex>(std::move(trees));
}

} // namespace crosshatch
