#pragma once

#include "models/patch/python/draft.h"

namespace crosshatch {

/// Whether the statement binds the name, maybe under an `if` or a `try`.
bool bindsName(const python::Node& code, std::string_view name);

/// Puts a top-level statement above the first class of the module, or above the statement that
/// holds `user` if that comes sooner.
Edit defineBeforeUse(const Location& user, const std::string& statement, SyntaxTrees& syntax);

/// Above `if __name__ == "__main__":`, else at the end: all tests have been generated there.
Edit appendToModule(const SourceFilePtr& file, const std::string& code, SyntaxTrees& syntax);

/// Gives the module `into` the names that `code` uses and that it lacks, as the file of `code` had
/// them: by the same import, or by a copy of their definition.
void carryNames(const Location& code, const std::shared_ptr<const ModuleOutline>& into,
                const Location& user, Draft& draft, SyntaxTrees& syntax);

} // namespace crosshatch
