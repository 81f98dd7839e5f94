#include "importers/results/trial_folders.h"

namespace crosshatch {

bool isTrialFolder(const std::filesystem::path& folder)
{
    std::error_code unknown;
    return is_regular_file(folder / trialHeadName, unknown)
           && is_directory(folder / "runner" / "crosshatch_trial", unknown);
}

Bundle withoutTrials(Bundle bundle)
{
    if (isTrialFolder(bundle.path))
        throw Error(bundle.path.string(), "is a trial, not a run; `crosshatch verdict` reads it");
    std::vector<std::string> trials;
    for (const BundleFile& file : bundle.files) {
        if (file.path.filename() == trialHeadName && isTrialFolder(file.path.parent_path()))
            trials.push_back(file.path.parent_path().string());
    }
    for (const std::string& trial : trials) {
        std::erase_if(bundle.files, [within = trial + "/"](const BundleFile& file) {
            return file.path.string().starts_with(within);
        });
        bundle.warnings.push_back({trial, "left out: it is a trial"});
    }
    return bundle;
}

} // namespace crosshatch
