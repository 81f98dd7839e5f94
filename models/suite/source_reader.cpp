#include "models/suite/source_reader.h"

#include "models/domain/parallel.h"

#include <algorithm>
#include <mutex>

namespace crosshatch {
namespace {

const SourceReader& mainReader()
{
    return *partsOfDialects<&Dialect::reader>().front();
}

/// Each language asks for the files, and listing them is slow.
class TreeListedOnce final : public SourceTree {
public:
    explicit TreeListedOnce(std::shared_ptr<const SourceTree> tree) : m_tree(std::move(tree)) {}

    std::optional<std::string> read(const std::string& path) const override
    {
        return m_tree->read(path);
    }
    std::vector<std::string> files() const override
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_files)
            m_files = m_tree->files();
        return *m_files;
    }

private:
    std::shared_ptr<const SourceTree> m_tree;
    mutable std::mutex m_mutex;
    mutable std::optional<std::vector<std::string>> m_files;
};

SourceTrees listedOnce(SourceTrees trees)
{
    for (auto& tree : trees)
        tree = std::make_shared<TreeListedOnce>(tree);
    return trees;
}

void append(auto& all, const auto& more)
{
    all.insert(all.end(), more.begin(), more.end());
}

class IndexOfAllLanguages final : public TestIndex {
public:
    explicit IndexOfAllLanguages(const SourceTrees& trees) : m_main(mainReader().index(trees))
    {
        for (const OtherLanguage* language : partsOfDialects<&Dialect::language>())
            m_others.emplace_back(language, language->index(trees));
    }

    std::optional<TestLookup> findTest(const NameForm& nameForm, std::string_view name,
                                       std::string_view message,
                                       const std::stop_token& stop) override
    {
        for (const auto& [language, finder] : m_others) {
            if (auto found = finder->findTest(nameForm, name, message, stop))
                return found;
        }
        return std::nullopt;
    }

    std::shared_ptr<const SourceFile> findFile(const std::string& reportedFile) override
    {
        return finderOf(reportedFile).findFile(reportedFile);
    }

    const SkipLists& lists(const std::stop_token& stop) override
    {
        const auto hasLists = [&](const auto& other) {
            return !other.second->lists(stop).lists.empty();
        };
        if (std::ranges::none_of(m_others, hasLists))
            return m_main->lists(stop);
        if (!m_lists) {
            m_lists = m_main->lists(stop);
            for (const auto& [language, finder] : m_others) {
                append(m_lists->lists, finder->lists(stop).lists);
                append(m_lists->faults, finder->lists(stop).faults);
            }
        }
        return *m_lists;
    }

    std::vector<ApplicableSite> listedSites(const ListedTest& test,
                                            const std::stop_token& stop) override
    {
        auto sites = m_main->listedSites(test, stop);
        for (const auto& [language, finder] : m_others)
            append(sites, finder->listedSites(test, stop));
        return sites;
    }

    std::vector<SkipSite> sitesThatSay(std::string_view message, const std::string& reportedFile,
                                       const std::stop_token& stop) override
    {
        return finderOf(reportedFile).sitesThatSay(message, reportedFile, stop);
    }

    const std::vector<Diagnostic>& warnings() const override
    {
        m_warnings = m_main->warnings();
        for (const auto& [language, finder] : m_others)
            append(m_warnings, finder->warnings());
        return m_warnings;
    }

    const ClassLookup& find(const NameForm& nameForm, const std::stop_token& stop) override
    {
        return m_main->find(nameForm, stop);
    }

    void prepare(std::span<const NameForm> classes, const std::stop_token& stop) override
    {
        m_main->prepare(classes, stop);
    }

    const FileThatRan& fileThatRan(std::string_view path, std::string_view digest) override
    {
        return m_main->fileThatRan(path, digest);
    }

    const SkipSite& siteAt(const FileThatRan& ran, std::uint32_t line, std::string_view kind,
                           Effect effect, std::span<const ApplicableSite> read,
                           const std::stop_token& stop) override
    {
        return m_main->siteAt(ran, line, kind, effect, read, stop);
    }

private:
    TestFinder& finderOf(std::string_view path)
    {
        for (const auto& [language, finder] : m_others) {
            if (language->isSource(path))
                return *finder;
        }
        return *m_main;
    }

    std::unique_ptr<TestIndex> m_main;
    std::vector<std::pair<const OtherLanguage*, std::unique_ptr<TestFinder>>> m_others;
    std::optional<SkipLists> m_lists;
    mutable std::vector<Diagnostic> m_warnings;
};

Ledger scanAllLanguages(const SourceTrees& trees, std::size_t tree,
                        const std::vector<std::string>& paths, const std::stop_token& stop)
{
    const SourceTrees shared = listedOnce(trees);
    const auto& others = partsOfDialects<&Dialect::language>();
    std::vector<Ledger> parts(1 + others.size());
    forEachInParallel(parts.size(), [&](std::size_t at) {
        parts[at] = (at == 0 ? mainReader().scan : others[at - 1]->scan)(shared, tree, paths, stop);
    });
    return mergedLedger(std::move(parts));
}

/// Code of another language has no words, so a review concludes nothing from it.
class MainLanguageNormalizer final : public CodeNormalizer {
public:
    explicit MainLanguageNormalizer(std::shared_ptr<const SourceTree> repository)
        : m_main(mainReader().normalizer(std::move(repository)))
    {
    }

    NormalizedCode of(const Location& code, const std::stop_token& stop) override
    {
        return otherLanguageOf(code.file->path) ? NormalizedCode() : m_main->of(code, stop);
    }

    std::vector<Location> callsGiven(const std::string& path, std::string_view className,
                                     const std::stop_token& stop) override
    {
        return m_main->callsGiven(path, className, stop);
    }

private:
    std::unique_ptr<CodeNormalizer> m_main;
};

} // namespace

const OtherLanguage* otherLanguageOf(std::string_view path)
{
    for (const OtherLanguage* language : partsOfDialects<&Dialect::language>()) {
        if (language->isSource(path))
            return language;
    }
    return nullptr;
}

bool isListOfOtherLanguage(std::string_view path)
{
    return std::ranges::any_of(
        partsOfDialects<&Dialect::language>(),
        [&](const OtherLanguage* language) { return language->isList(path); });
}

const SourceReader& sourceReader()
{
    static const SourceReader reader = [] {
        SourceReader all = mainReader();
        all.index = [](SourceTrees trees) -> std::unique_ptr<TestIndex> {
            return std::make_unique<IndexOfAllLanguages>(listedOnce(std::move(trees)));
        };
        all.scan = scanAllLanguages;
        all.normalizer =
            [](std::shared_ptr<const SourceTree> tree) -> std::unique_ptr<CodeNormalizer> {
            return std::make_unique<MainLanguageNormalizer>(std::move(tree));
        };
        return all;
    }();
    return reader;
}

} // namespace crosshatch
