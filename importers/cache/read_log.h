#pragma once

#include "models/domain/source_tree.h"

#include <map>
#include <mutex>

namespace crosshatch {

/// What was asked of some source trees, by any threads, and a digest of each answer. A result that
/// was made from them holds as long as they give the same answers.
class ReadLog : public std::enable_shared_from_this<ReadLog> {
public:
    /// By tree and path. The empty path stands for the list of files, and an empty digest for a
    /// file that is not there.
    using Answers = std::map<std::pair<std::size_t, std::string>, std::string>;

    /// Trees that give the same answers, and note them here.
    SourceTrees watch(const SourceTrees& trees);
    void note(std::size_t tree, const std::string& path, std::optional<std::string> digest);
    /// Nothing if a file could not be read, or changed between two readings.
    std::optional<Answers> answers() const;

private:
    mutable std::mutex m_mutex;
    std::optional<Answers> m_answers = Answers();
};

/// The digest that a log would hold for that question now. Throws Error as the tree does.
std::string currentAnswer(const SourceTree& tree, const std::string& path);

} // namespace crosshatch
