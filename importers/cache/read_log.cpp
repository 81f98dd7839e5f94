#include "importers/cache/read_log.h"

#include "importers/cache/disk_cache.h"
#include "models/domain/error.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

std::string answerFor(const std::optional<std::string>& text)
{
    return text ? digestOf(*text) : "";
}

std::string answerFor(const std::vector<std::string>& files)
{
    return digestOf(joined(files, "\n"));
}

class LoggedTree final : public SourceTree {
public:
    LoggedTree(std::shared_ptr<const SourceTree> tree, std::size_t number,
               std::shared_ptr<ReadLog> log)
        : m_tree(std::move(tree)), m_number(number), m_log(std::move(log))
    {
    }

    std::optional<std::string> read(const std::string& path) const override
    {
        try {
            auto text = m_tree->read(path);
            m_log->note(m_number, path, answerFor(text));
            return text;
        } catch (const Error&) {
            m_log->note(m_number, path, std::nullopt);
            throw;
        }
    }

    std::vector<std::string> files() const override
    {
        auto paths = m_tree->files();
        m_log->note(m_number, "", answerFor(paths));
        return paths;
    }

private:
    std::shared_ptr<const SourceTree> m_tree;
    std::size_t m_number;
    std::shared_ptr<ReadLog> m_log;
};

} // namespace

SourceTrees ReadLog::watch(const SourceTrees& trees)
{
    SourceTrees watched;
    for (const auto& tree : trees)
        watched.push_back(std::make_shared<LoggedTree>(tree, watched.size(), shared_from_this()));
    return watched;
}

void ReadLog::note(std::size_t tree, const std::string& path, std::optional<std::string> digest)
{
    const std::scoped_lock lock(m_mutex);
    if (m_answers
        && (!digest || m_answers->try_emplace({tree, path}, *digest).first->second != *digest))
        m_answers.reset();
}

std::optional<ReadLog::Answers> ReadLog::answers() const
{
    const std::scoped_lock lock(m_mutex);
    return m_answers;
}

std::string currentAnswer(const SourceTree& tree, const std::string& path)
{
    return path.empty() ? answerFor(tree.files()) : answerFor(tree.read(path));
}

} // namespace crosshatch
