#pragma once

#include "importers/python/project.h"
#include "models/suite/test_index.h"

namespace crosshatch {

/// Looks for a file by the end of its path too, since the tests may have run from another folder.
FileThatRan findFileThatRan(python::Project& project, const std::string& path,
                            std::string_view digest);

/// The decorator, call or statement on that line, as a site that no mechanism knows.
SkipSite siteOfCode(python::Project& project, const FileThatRan& ran, std::uint32_t line,
                    std::string_view kind, Effect effect);

/// How well a site that was read stands for that one: zero for not at all.
int likenessOf(const SkipSite& read, const SkipSite& recorded);

} // namespace crosshatch
