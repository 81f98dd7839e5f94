#pragma once

#include "models/patch/style.h"

namespace crosshatch {

inline constexpr const char* deviceTypeModule = "torch.testing._internal.common_device_type";
inline constexpr const char* testUtilitiesModule = "torch.testing._internal.common_utils";

/// "linalg.norm (inf)".
std::string labelOf(const Operator& op);
/// Sorted. Empty if one of the targets has none.
std::vector<std::string> dtypesOf(const Targets& targets);

/// `(torch.float16,)`, by the module's name for torch, which is imported if it has none.
std::string dtypeTuple(std::vector<std::string> dtypes,
                       const std::shared_ptr<const ModuleOutline>& module, Draft& draft);

/// What `@ops` leaves of an operator's dtypes, if it says so.
std::optional<std::set<std::string>> dtypesAllowedFor(const GeneratedTest& test,
                                                      SyntaxTrees& syntax);

} // namespace crosshatch
