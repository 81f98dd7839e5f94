#include "app/usecases/results/stored_evidence.h"

#include "models/files/locations.h"
#include "models/store/store.h"

namespace crosshatch {

SiteEvidence loadSiteEvidence(const std::filesystem::path& storeFile,
                              std::vector<Diagnostic>& warnings)
{
    try {
        const auto file = storePath(storeFile);
        if (std::error_code unknown; exists(file, unknown))
            return SiteEvidence(loadTrialRecords(Store(file).database()));
    } catch (const Error& error) {
        warnings.push_back({"the results of trials are left out", error.what()});
    }
    return {};
}

} // namespace crosshatch
