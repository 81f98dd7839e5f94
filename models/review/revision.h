#pragma once

#include "models/domain/generated_test.h"
#include "models/suite/declared_site.h"
#include "models/suite/failure_wording.h"
#include "models/suite/normalized_code.h"
#include "models/suite/test_index.h"

#include <map>
#include <set>

namespace crosshatch {

/// A test function, by where a runner collects it.
struct TestPlace {
    std::string path;
    std::string className;
    std::string function;

    auto operator<=>(const TestPlace&) const = default;
};

/// The tests of one commit or working tree. It remembers which files it needed, so that a commit
/// which changes none of them is known to give the same answers.
class Revision {
public:
    explicit Revision(const SourceTrees& trees);

    /// With no facts: it stands for all that the function generates.
    std::optional<GeneratedTest> find(const TestPlace& place, const std::stop_token& stop);
    /// Null if there is none. An empty name stands for the file's plain functions.
    std::shared_ptr<const TestClass> classAt(const std::string& path, const std::string& name,
                                             const std::stop_token& stop);
    /// Empty for a file that it lacks.
    const Ledger& sitesIn(const std::string& path, const std::stop_token& stop);
    /// The places among `paths` that define the function here, and do not in `other`.
    std::vector<TestPlace> placesBeyond(const Revision& other,
                                        const std::vector<std::string>& paths,
                                        const std::string& function) const;

    const SourceTree& tree() const { return *m_unwatched; }
    CodeNormalizer& normalizer() { return *m_normalizer; }
    PlacelessTensorFinder& tensors() { return m_tensors; }
    bool hasRead(const std::string& path) const { return m_read->contains(path); }

private:
    std::shared_ptr<std::set<std::string>> m_read = std::make_shared<std::set<std::string>>();
    std::shared_ptr<const SourceTree> m_unwatched;
    SourceTrees m_trees;
    std::unique_ptr<TestIndex> m_index;
    std::unique_ptr<CodeNormalizer> m_normalizer;
    PlacelessTensorFinder m_tensors;
    std::map<std::string, Ledger> m_sites;
};

} // namespace crosshatch
