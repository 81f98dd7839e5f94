#pragma once

#include "app/usecases/open_results.h"

#include <map>

namespace crosshatch {

class Preferences;

/// What was shown from that store, the latest first. Each has its `rememberedAt`.
std::vector<OpenRequest> recentRequests(const Preferences& preferences,
                                        const std::filesystem::path& store);
void rememberRequest(Preferences& preferences, OpenRequest request);
void renameRecentRun(Preferences& preferences, const std::filesystem::path& store,
                     const std::string& run, const std::string& newName);

/// By project: the repository and folders that the user last named for a run of it.
std::map<std::string, SourceOptions> sourcesOfProjects(const Preferences& preferences,
                                                       const std::filesystem::path& store);
void rememberSourcesOfProject(Preferences& preferences, const OpenedResults& opened);

} // namespace crosshatch
