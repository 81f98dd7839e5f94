#include "importers/results/remote/pull_service.h"
#include "importers/results/remote/reply_text.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

/// "<kind>-..._<job id>.zip".
std::int64_t jobIdAtEnd(std::string_view name)
{
    if (name.ends_with(".zip"))
        name.remove_suffix(4);
    return remote::wholeNumber(afterLast(name, '_')).value_or(0);
}

/// PyTorch uploads each job's results twice, as XML and as rows made from that XML.
bool repeatsReports(const std::string& name, const std::set<std::string>& available)
{
    constexpr std::string_view rows = "test-jsons-";
    return name.starts_with(rows) && available.contains("test-reports-" + name.substr(rows.size()));
}

} // namespace

namespace remote {
CROSSHATCH_REGISTER(PullService, pytorchServices, hudService, clickHouseService);
} // namespace remote

extern const Pulling pytorchPulling{
    .services = remote::pytorchServices,
    .jobOfArtifact = jobIdAtEnd,
    .isRedundant = repeatsReports,
    .elsewhere = "most of PyTorch's own are elsewhere, and `pull hud` finds them",
};

} // namespace crosshatch
