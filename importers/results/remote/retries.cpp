#include "importers/results/remote/retries.h"

#include "importers/results/remote/connection.h"
#include "importers/results/remote/reply_text.h"
#include "models/domain/text.h"

#include <curl/curl.h>

#include <algorithm>

namespace crosshatch::remote {

std::optional<std::chrono::seconds> askedPause(const Reply& reply, std::int64_t now)
{
    // The server's clock, since ours may be off by more than the pause.
    if (const auto date = curl_getdate(reply.header("date").c_str(), nullptr); date > 0)
        now = date;
    const auto until = [&](std::int64_t then) {
        return std::chrono::seconds(std::max<std::int64_t>(then - now, 0));
    };
    const auto retryAfter = reply.header("retry-after");
    if (const auto seconds = wholeNumber(retryAfter))
        return std::chrono::seconds(*seconds);
    if (const auto date = curl_getdate(retryAfter.c_str(), nullptr); date > 0)
        return until(date);
    const auto reset = wholeNumber(reply.header("x-ratelimit-reset"));
    if (reset && reply.header("x-ratelimit-remaining") == "0")
        return until(*reset);
    return std::nullopt;
}

bool isSecondaryLimit(const Reply& reply)
{
    // Older versions of GitHub Enterprise use the second name.
    return (reply.status == 403 || reply.status == 429)
           && (containsCaseBlind(reply.body, "secondary rate limit")
               || containsCaseBlind(reply.body, "abuse detection"));
}

bool isPassingFault(const Reply& reply)
{
    if (reply.breakdown != Breakdown::None)
        return reply.breakdown != Breakdown::Lasting;
    // GitHub answers 403 both to a lack of rights and to too many requests.
    if (reply.status == 403)
        return askedPause(reply, 0).has_value() || isSecondaryLimit(reply);
    return reply.status == 408 || reply.status == 429
           || (reply.status >= 500 && reply.status != 501);
}

} // namespace crosshatch::remote
