// What a service may reply. No connection is made. The first lines stand for headers.

#include "importers/results/jobs/ci_jobs.h"
#include "importers/results/jobs/job_kinds.h"
#include "importers/results/json/json.h"
#include "importers/results/remote/address.h"
#include "importers/results/remote/connection.h"
#include "importers/results/remote/pull.h"
#include "importers/results/remote/pull_service.h"
#include "importers/results/remote/reply_text.h"
#include "importers/results/remote/retries.h"
#include "models/domain/text.h"
#include "tests/fuzz/fuzz_input.h"

namespace crosshatch {

void fuzz(std::string_view input)
{
    remote::Reply reply{.status = 400 + static_cast<long>(input.size() % 128)};
    for (const char* header : {"retry-after", "date", "x-ratelimit-remaining", "x-ratelimit-reset",
                               "content-type", "link"}) {
        const auto line = input.substr(0, input.find('\n'));
        if (!line.empty())
            reply.headers[header] = line;
        input.remove_prefix(std::min(line.size() + 1, input.size()));
    }
    reply.body = input;

    const auto pause = remote::askedPause(reply, 1'800'000'000);
    require(!pause || pause->count() >= 0, "a pause is not negative");
    remote::isPassingFault(reply);
    remote::isWebPage(reply);
    require(!contains(remote::safeToShow(remote::faultText(reply), "s3cret"), "s3cret"),
            "a secret is not shown");
    if (const auto next = remote::parseAddress(remote::nextPageIn(reply.headers["link"]),
                                               "https://example.org/a"))
        require(next->origin.starts_with("http"), "only web addresses are followed");
    if (const auto json = Json::parse(input)) {
        for (const Json& job : (*json)["jobs"].items()) {
            job["id"].number();
            job.json();
        }
    }
    remote::jobOfArtifact(input);
    isShardJob(input);
}

} // namespace crosshatch
