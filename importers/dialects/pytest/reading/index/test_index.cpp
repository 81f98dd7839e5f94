#include "importers/dialects/pytest/reading/index/class_finder.h"
#include "importers/dialects/pytest/reading/index/python_reader.h"
#include "importers/dialects/pytest/reading/index/recorded_code.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/lists/entry_index.h"
#include "importers/dialects/pytest/reading/lists/list_search.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/walk.h"
#include "models/domain/parallel.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Module;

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
        return m_lookups.emplace(key, m_classes.lookUp(nameForm)).first->second;
    }

    void prepare(std::span<const NameForm> classes, const std::stop_token& stop) override
    {
        const auto findAll = [&] {
            for (const NameForm& nameForm : classes)
                find(nameForm, stop);
        };
        if (m_entries)
            return findAll();
        m_listSearch = std::make_unique<ListSearch>(m_project.trees());
        forEachInParallel(1 + m_listSearch->shareCount(), [&](std::size_t task) {
            task == 0 ? findAll() : m_listSearch->readShare(task - 1, stop);
        });
        m_project.renewBudget(stop);
        m_lists = m_listSearch->take(m_project);
        m_entries.emplace(m_lists);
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
        return m_entries->sitesNaming(test);
    }

    std::shared_ptr<const SourceFile> findFile(const std::string& reportedFile) override
    {
        m_project.renewBudget({});
        const auto& modules = m_classes.modulesFor(reportedFile);
        return modules.size() == 1 ? modules.front()->file : nullptr;
    }

    std::vector<SkipSite> sitesThatSay(std::string_view message, const std::string& reportedFile,
                                       const std::stop_token& stop) override
    {
        m_project.renewBudget(stop);
        const auto& modules = m_classes.modulesFor(reportedFile);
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

    python::Project m_project;
    ClassFinder m_classes{m_project};
    /// It is kept for its parses, which tracing needs too.
    std::unique_ptr<ListSearch> m_listSearch;
    SkipLists m_lists;
    std::optional<EntryIndex> m_entries;
    std::map<const Module*, Ledger> m_declared;
    std::map<const Module*, std::vector<const Module*>> m_imported;
    std::map<std::pair<std::string, std::string>, FileThatRan> m_filesThatRan;
    std::map<std::tuple<const FileThatRan*, std::uint32_t, std::string, Effect>, SkipSite>
        m_sitesOfCode;
    std::map<std::pair<std::string, std::string>, ClassLookup> m_lookups;
};

} // namespace

std::unique_ptr<TestIndex> indexPythonTests(SourceTrees trees)
{
    return std::make_unique<PythonTestIndex>(std::move(trees));
}

} // namespace crosshatch
