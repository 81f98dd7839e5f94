#include "importers/history/patch_series.h"

#include "importers/history/git_handles.h"
#include "models/domain/error.h"
#include "models/domain/text.h"

#include <ctime>

namespace crosshatch {
namespace {

constexpr std::string_view mailStart = "\nFrom ";

std::string headerOf(std::string_view mail, const std::string& name)
{
    const auto at = mail.find("\n" + name + ": ");
    return at == std::string_view::npos ? ""
                                        : std::string(firstLine(mail.substr(at + name.size() + 3)));
}

git::Signature authorOf(std::string_view mail)
{
    std::tm date{};
    if (!strptime(headerOf(mail, "Date").c_str(), "%a, %d %b %Y %H:%M:%S +0000", &date))
        throw Error("a patch of the series has no date in UTC");
    const auto line = headerOf(mail, "From") + " " + std::to_string(timegm(&date)) + " +0000";
    return git::make<git::Signature>(git_signature_from_buffer, line.c_str());
}

template <typename Handle>
Handle required(Handle handle)
{
    if (!handle)
        throw Error("the example's repository cannot be made: " + git::lastError());
    return handle;
}

void commitMail(git_repository* repository, std::string_view mail)
{
    const auto text = mail.substr(mail.find("diff --git"));
    const auto diff =
        required(git::make<git::Diff>(git_diff_from_buffer, text.data(), text.size()));
    required(git_apply(repository, diff.get(), GIT_APPLY_LOCATION_BOTH, nullptr) == 0);

    const auto index = required(git::make<git::Index>(git_repository_index, repository));
    git_oid id;
    required(git_index_write_tree(&id, index.get()) == 0);
    const auto tree = required(git::make<git::Tree>(git_tree_lookup, repository, &id));
    const auto parent = git_reference_name_to_id(&id, repository, "HEAD") == 0
                            ? git::make<git::Commit>(git_commit_lookup, repository, &id)
                            : nullptr;
    const auto author = required(authorOf(mail));
    const auto message = headerOf(mail, "Subject") + "\n";
    required(git_commit_create_v(&id, repository, "HEAD", author.get(), author.get(), nullptr,
                                 message.c_str(), tree.get(), parent ? 1 : 0, parent.get())
             == 0);
}

} // namespace

void buildRepository(const std::filesystem::path& folder, std::string_view series)
{
    git::initialize();
    const auto repository =
        required(git::make<git::Repository>(git_repository_init, folder.c_str(), 0U));
    while (!series.empty()) {
        const auto next = series.find(mailStart);
        const auto mail = series.substr(0, next);
        commitMail(repository.get(), mail);
        series.remove_prefix(next == std::string_view::npos ? series.size() : next + 1);
    }
}

} // namespace crosshatch
