#include "importers/python/shared_parse.h"

#include <mutex>
#include <unordered_map>

namespace crosshatch::python {
namespace {

struct PendingParse : ParsedFile {
    std::once_flag once;
};

std::shared_ptr<PendingParse> pendingParseOf(std::shared_ptr<const SourceFile> file)
{
    static std::mutex mutex;
    static std::unordered_map<std::string, std::vector<std::weak_ptr<PendingParse>>> byPath;
    const std::scoped_lock lock(mutex);
    auto& versions = byPath[file->path];
    std::erase_if(versions, [](const auto& version) { return version.expired(); });
    for (const auto& version : versions) {
        if (auto known = version.lock(); known && known->file->inRepository == file->inRepository
                                         && known->file->text == file->text)
            return known;
    }
    auto fresh = std::make_shared<PendingParse>();
    fresh->file = std::move(file);
    versions.push_back(fresh);
    return fresh;
}

} // namespace

std::shared_ptr<const ParsedFile> sharedParseOf(std::shared_ptr<const SourceFile> file)
{
    const auto pending = pendingParseOf(std::move(file));
    std::call_once(pending->once, [&] { pending->syntax = parseLazily(pending->file->text); });
    return pending;
}

} // namespace crosshatch::python
