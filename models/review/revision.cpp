#include "models/review/revision.h"

#include "models/domain/parallel.h"
#include "models/suite/failure_wording.h"
#include "models/suite/source_reader.h"

#include <algorithm>
#include <mutex>

namespace crosshatch {
namespace {

class NotingTree final : public SourceTree {
public:
    NotingTree(std::shared_ptr<const SourceTree> tree, std::shared_ptr<std::set<std::string>> read)
        : m_tree(std::move(tree)), m_read(std::move(read))
    {
    }

    std::optional<std::string> read(const std::string& path) const override
    {
        std::unique_lock lock(m_mutex);
        m_read->insert(path);
        lock.unlock();
        return m_tree->read(path);
    }
    std::vector<std::string> files() const override { return m_tree->files(); }

private:
    std::shared_ptr<const SourceTree> m_tree;
    mutable std::mutex m_mutex;
    std::shared_ptr<std::set<std::string>> m_read;
};

SourceTrees withFirstWatched(SourceTrees trees, std::shared_ptr<std::set<std::string>> read)
{
    trees.front() = std::make_shared<NotingTree>(trees.front(), std::move(read));
    return trees;
}

} // namespace

Revision::Revision(const SourceTrees& trees)
    : m_unwatched(trees.front()),
      m_trees(withFirstWatched(trees, m_read)),
      m_index(sourceReader().index(m_trees)),
      m_normalizer(sourceReader().normalizer(m_trees.front())),
      m_tensors(placelessTensorFinder(m_trees))
{
}

std::optional<GeneratedTest> Revision::find(const TestPlace& place, const std::stop_token& stop)
{
    const auto testClass = classAt(place.path, place.className, stop);
    if (!testClass)
        return std::nullopt;
    const auto function =
        std::ranges::find(testClass->functions, place.function, &TestFunction::name);
    if (function == testClass->functions.end())
        return std::nullopt;
    return GeneratedTest{testClass, &*function};
}

std::shared_ptr<const TestClass> Revision::classAt(const std::string& path, const std::string& name,
                                                   const std::stop_token& stop)
{
    return m_index->find({path, name}, stop).testClass;
}

const Ledger& Revision::sitesIn(const std::string& path, const std::stop_token& stop)
{
    if (!m_sites.contains(path))
        m_sites[path] =
            tree().read(path) ? sourceReader().scan(m_trees, 0, {path}, stop) : Ledger();
    return m_sites[path];
}

std::vector<TestPlace> Revision::placesBeyond(const Revision& other,
                                              const std::vector<std::string>& paths,
                                              const std::string& function) const
{
    std::vector<std::vector<TestPlace>> byPath(paths.size());
    forEachInParallel(paths.size(), [&](std::size_t at) {
        const std::string& path = paths[at];
        const auto classesIn = [&](const Revision& revision) {
            return sourceReader().classesDefining(revision.m_unwatched->read(path).value_or(""),
                                                  function);
        };
        const auto here = path.ends_with(".py") ? classesIn(*this) : std::vector<std::string>();
        const auto there = here.empty() ? here : classesIn(other);
        for (const std::string& className : here) {
            if (std::ranges::count(there, className) == 0)
                byPath[at].push_back({path, className, function});
        }
    });
    std::vector<TestPlace> places;
    for (auto& some : byPath)
        std::ranges::move(some, std::back_inserter(places));
    return places;
}

} // namespace crosshatch
