#include "app/usecases/pull/pull_runs.h"

#include "importers/results/remote/pull_service.h"
#include "models/domain/text.h"
#include "models/files/locations.h"

#include <utility>

namespace crosshatch {
namespace {

constexpr std::uintmax_t keptDownloadBytes = std::uintmax_t{4} << 30;

class Puller {
public:
    Puller(const PullOptions& options, const PullListener& listener, const std::stop_token& stop)
        : m_options(options),
          m_listener(listener),
          m_stop(stop),
          m_kind(remote::serviceNamed(options.service)),
          m_target(parsePullTarget(m_kind, options.target, options.project)),
          m_service(endpointOf(m_kind, options.url), options.retries, events(), stop),
          m_cache(options.cache.empty() ? cacheFolder() / "pulls" : options.cache, options.refresh),
          m_pull{m_service, m_cache, m_target.project, options.only,
                 [this](const std::string& what, std::size_t done, std::size_t total) {
                     m_stage = {"Fetching " + what, done, total};
                     m_shownMegabytes = 0;
                     report("");
                 }}
    {
    }

    PullSummary run(const std::filesystem::path& storeFile)
    {
        remote::PulledRun head = m_kind.fetch(m_pull, m_target);
        if (!head.hasResults())
            throw Error(m_service.address().shown, whyEmpty(head));
        const auto headName = m_options.run.empty() ? defaultName(head, true) : m_options.run;
        std::vector requests{requestFor(head, headName)};
        if (auto base = fetchBase(head.commit)) {
            const auto name =
                m_options.baseRun.empty() ? defaultName(*base, false) : m_options.baseRun;
            if (name == headName)
                throw Error(name, "cannot name both the head and its merge base");
            // First, since a store lists its runs from old to new.
            requests.insert(requests.begin(), requestFor(*base, name));
        }
        auto imports = importPulled(storeFile, requests);
        m_cache.trim(keptDownloadBytes);
        return {std::move(imports.back()),
                imports.size() > 1 ? std::optional(imports.front()) : std::nullopt,
                m_cache.downloaded(), m_cache.reused(), std::move(m_warnings)};
    }

private:
    /// A head is worth having even if its base is not to be had.
    std::optional<remote::PulledRun> fetchBase(const std::string& head)
    {
        if (m_options.withoutBase || !m_kind.mergeBaseOf)
            return std::nullopt;
        std::string cause = "the service knows no merge base of this commit";
        try {
            const auto commit = m_kind.mergeBaseOf(m_pull, head);
            if (!commit.empty() && commit != head) {
                remote::PulledRun base = m_kind.fetch(m_pull, {.revision = commit});
                if (base.hasResults())
                    return base;
                cause = "merge base " + commit + ": " + whyEmpty(base);
            } else if (m_target.number == 0 && m_options.baseRun.empty()) {
                return std::nullopt;
            }
        } catch (const Error& error) {
            cause = error.what();
        }
        m_warnings.push_back({"no base run", cause});
        return std::nullopt;
    }

    std::string whyEmpty(const remote::PulledRun& run) const
    {
        std::string text = "found no results";
        if (!m_options.only.empty())
            text += " under a name with " + joined(m_options.only, " or ");
        for (const Diagnostic& warning : run.warnings)
            text += "; " + warning.text();
        return text;
    }

    /// With the commit, so that a new push is never merged into the results of the last.
    std::string defaultName(const remote::PulledRun& run, bool isHead) const
    {
        const std::string& service = m_options.service;
        const auto number = std::to_string(m_target.number);
        if (m_target.isRun)
            return service + "-" + number;
        return (isHead && m_target.number > 0 ? "pr-" + number : service) + "-"
               + run.commit.substr(0, 10);
    }

    ImportRequest requestFor(const remote::PulledRun& run, const std::string& name)
    {
        run.saveJobs();
        for (const Diagnostic& warning : run.warnings)
            m_warnings.push_back({name, warning.text()});
        return {.paths = {run.folder},
                .run = name,
                .device = m_options.device,
                .commit = run.commit,
                .needsResults = true,
                .hostedAs = m_target.project};
    }

    std::vector<ImportSummary> importPulled(const std::filesystem::path& storeFile,
                                            const std::vector<ImportRequest>& requests)
    {
        // The folders are gone by the time that a message is read.
        const auto withRunNames = [&](std::string text) {
            for (const ImportRequest& request : requests) {
                const auto folder = request.paths.front().string();
                if (const auto at = text.find(folder); at != std::string::npos)
                    text.replace(at, folder.size(), request.run);
            }
            return text;
        };
        const auto progress = [this](std::uintmax_t done, std::uintmax_t total) {
            m_stage = {"Importing", done, total};
            report("");
        };
        try {
            auto imports = importRuns(storeFile, requests, progress, m_stop);
            for (ImportSummary& summary : imports) {
                for (const Diagnostic& warning : std::exchange(summary.warnings, {}))
                    m_warnings.push_back({withRunNames(warning.where), warning.what});
            }
            return imports;
        } catch (const Error& error) {
            const auto what = withRunNames(error.what());
            if (requests.size() == 1 || !what.starts_with(requests.front().run))
                throw Error(what);
            m_warnings.push_back({"no base run", what});
            return importPulled(storeFile, {requests.back()});
        }
    }

    remote::ServiceEvents events()
    {
        return {[this](std::uintmax_t bytes) {
                    if (std::exchange(m_shownMegabytes, bytes >> 20) != bytes >> 20)
                        report(" (" + std::to_string(m_shownMegabytes) + " MB)");
                },
                [this](std::chrono::milliseconds pause) {
                    const auto seconds = std::chrono::ceil<std::chrono::seconds>(pause).count();
                    report(" (trying again in " + std::to_string(seconds) + " s)");
                }};
    }

    void report(const std::string& detail) const
    {
        if (m_listener)
            m_listener({m_stage.activity + detail, m_stage.done, m_stage.total});
    }

    const PullOptions& m_options;
    const PullListener& m_listener;
    std::stop_token m_stop;
    const remote::PullService& m_kind;
    remote::PullTarget m_target;
    remote::Service m_service;
    remote::DownloadCache m_cache;
    remote::Pull m_pull;
    PullProgress m_stage;
    std::uintmax_t m_shownMegabytes = 0;
    std::vector<Diagnostic> m_warnings;
};

} // namespace

PullSummary pullRuns(const std::filesystem::path& storeFile, const PullOptions& options,
                     const PullListener& listener, const std::stop_token& stop)
{
    return Puller(options, listener, stop).run(storeFile);
}

} // namespace crosshatch
