#include "importers/history/git_user.h"

#include "importers/history/git_handles.h"
#include "importers/history/repository.h"
#include "models/domain/error.h"

#include <cstdlib>

namespace crosshatch {

GitUser gitUserIn(const std::filesystem::path& repository)
{
    const auto configured =
        git::make<git::Signature>(git_signature_default, Repository(repository).handle());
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
