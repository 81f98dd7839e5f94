#include "importers/history/git_user.h"

#include "importers/history/git_handles.h"
#include "models/domain/error.h"

#include <cstdlib>

namespace crosshatch {

GitUser gitUserIn(const std::filesystem::path& repository)
{
    git::initialize();
    const auto handle = git::make<git::Repository>(git_repository_open, repository.c_str());
    const auto configured =
        handle ? git::make<git::Signature>(git_signature_default, handle.get()) : nullptr;
    const auto pick = [](const char* variable, const char* otherwise) -> std::string {
        const char* given = std::getenv(variable);
        return given && *given != '\0' ? given : otherwise;
    };
    GitUser user{pick("GIT_AUTHOR_NAME", configured ? configured->name : ""),
                 pick("GIT_AUTHOR_EMAIL", configured ? configured->email : "")};
    if (user.name.empty() || user.address.empty()
        || user.address.find_first_of("<>\r\n") != std::string::npos)
        throw Error(repository.string(),
                    "a mail needs an author: set user.name and user.email with git config");
    return user;
}

} // namespace crosshatch
