#pragma once

#include "importers/dialects/googletest/cpp/cpp_outline.h"
#include "models/suite/anchor.h"
#include "models/suite/source_reader.h"

namespace crosshatch::googletest {

/// What a report says of a test whose name has DISABLED_.
inline constexpr std::string_view disabledReason = "Disabled";

SkipSite siteOf(const SkipStatement& skip, const CppOutline& outline);
SkipSite siteOf(const Disabling& disabling);

/// The parts of the dialect's OtherLanguage.
std::unique_ptr<TestFinder> indexTests(SourceTrees trees);
Ledger scanFiles(const SourceTrees& trees, std::size_t tree, const std::vector<std::string>& paths,
                 const std::stop_token& stop);
AnchorFile anchorsIn(std::string_view source);

} // namespace crosshatch::googletest
