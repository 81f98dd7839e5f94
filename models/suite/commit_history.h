#pragma once

#include "models/domain/error.h"
#include "models/domain/origin.h"
#include "models/domain/source_tree.h"

#include <memory>

namespace crosshatch {

/// An object that a shallow or partial clone lacks.
class MissingObject : public Error {
public:
    using Error::Error;
};

/// What the rules ask of a repository's commits. Ids are in hexadecimal.
class CommitHistory {
public:
    virtual ~CommitHistory() = default;

    /// Nothing before the first commit.
    virtual std::optional<std::string> head() const = 0;
    virtual CommitInfo describe(const std::string& commit) const = 0;
    virtual std::vector<std::string> parentsOf(const std::string& commit) const = 0;
    /// Those that `head` has and `base` lacks, newest first.
    virtual std::vector<std::string> commitsBetween(const std::string& base,
                                                    const std::string& head,
                                                    const std::stop_token& stop) const = 0;
    virtual std::shared_ptr<const SourceTree> treeAt(const std::string& commit) const = 0;
    /// The files that differ. An empty `after` stands for the working tree.
    virtual std::vector<std::string> changedPaths(const std::string& before,
                                                  const std::string& after) const = 0;
};

} // namespace crosshatch
