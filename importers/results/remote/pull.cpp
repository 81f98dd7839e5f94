#include "importers/results/remote/pull.h"

#include "importers/results/jobs/job_kinds.h"
#include "models/domain/text.h"

#include <algorithm>
#include <span>

namespace crosshatch::remote {
namespace {

bool isNoCutZip(const Reply& reply)
{
    return !reply.body.empty()
           && (!reply.body.starts_with("PK\3\4") || contains(reply.tail, "PK\5\6"));
}

} // namespace

bool Pull::wants(std::string_view name) const
{
    return only.empty() || std::ranges::any_of(only, [&](const std::string& part) {
               return containsCaseBlind(name, lowered(part));
           });
}

bool PulledRun::hasResults() const
{
    return files > 0 || std::ranges::any_of(jobs, [](const auto& job) {
               return isFailedTestJob(job.second.reply, job.second.name);
           });
}

void PulledRun::saveJobs() const
{
    std::string lines;
    // A reply for each, since one document for thousands of jobs could pass the reader's limit.
    for (const auto& [id, job] : jobs)
        lines += R"({"jobs":[)" + job.reply.json() + "]}\n";
    if (!lines.empty())
        writeDownload(folder / "jobs.jsonl", lines);
}

void PulledRun::warnOf(const std::vector<std::string>& names, const char* noun,
                       const std::string& what)
{
    if (names.empty())
        return;
    const auto shown = std::span(names).first(std::min<std::size_t>(names.size(), 3));
    const auto rest = names.size() - shown.size();
    warnings.push_back({{},
                        counted(names.size(), noun) + " " + what + ": " + joined(shown, "; ")
                            + (rest > 0 ? "; and " + std::to_string(rest) + " more" : "")});
}

bool pullArtifact(const Pull& pull, const Artifact& artifact, PulledRun& run)
{
    const auto download = [&](const std::filesystem::path& file) {
        try {
            pull.service.send({.url = artifact.url, .file = file, .isWhole = isNoCutZip});
            return true;
        } catch (const Refusal& refusal) {
            // An object store answers 403 for a missing file to those who may not list it.
            if (refusal.status == 404 || refusal.status == 410
                || (refusal.status == 403 && !refusal.isFromService))
                return false;
            throw;
        }
    };
    const auto address = parseAddress(artifact.url);
    if (!address)
        throw Error(artifact.name, "its link is not an http or https URL");
    const auto name = artifact.name + (artifact.name.ends_with(".zip") ? "" : ".zip");
    const bool found =
        pull.cache.place(run.folder, name, address->shown + " " + artifact.version, download);
    run.files += found ? 1 : 0;
    return found;
}

} // namespace crosshatch::remote
