#pragma once

#include "app/usecases/open_results.h"

namespace crosshatch {

class Preferences;

/// What was shown from that store, the latest first. Each has its `rememberedAt`.
std::vector<OpenRequest> recentRequests(const Preferences& preferences,
                                        const std::filesystem::path& store);
void rememberRequest(Preferences& preferences, OpenRequest request);
void renameRecentRun(Preferences& preferences, const std::filesystem::path& store,
                     const std::string& run, const std::string& newName);

} // namespace crosshatch
