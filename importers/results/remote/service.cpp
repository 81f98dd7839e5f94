#include "importers/results/remote/service.h"

#include "importers/results/remote/reply_text.h"
#include "models/domain/text.h"

#include <algorithm>
#include <condition_variable>
#include <ctime>
#include <mutex>
#include <set>
#include <utility>

namespace crosshatch::remote {
namespace {

constexpr int mostRedirects = 5;
constexpr std::size_t mostPages = 1000;

bool isRedirect(const Reply& reply)
{
    return reply.status / 100 == 3 && !reply.header("location").empty();
}

/// A token raises the hourly limit, but no limit says that a token is bad.
bool mayYieldToCredentials(const Reply& reply, bool hasSecret)
{
    if (isSecondaryLimit(reply))
        return false;
    if (isWebPage(reply) && (reply.status == 200 || reply.status == 429))
        return true;
    if (reply.status == 429 || (reply.status == 403 && askedPause(reply, 0)))
        return !hasSecret;
    return reply.status == 401 || reply.status == 403;
}

Address serviceAddress(const std::string& url)
{
    // The text is not repeated, since it may hold a password.
    const auto address = parseAddress(url);
    if (!address)
        throw Error("the service's URL is not one that starts with http:// or https://");
    if (address->holdsCredentials || contains(url, "?"))
        throw Error(address->shown, "the service's URL may hold no user, password or query; "
                                    "credentials come from the environment");
    return *address;
}

} // namespace

Service::Service(Endpoint endpoint, RetryPolicy retries, ServiceEvents events, std::stop_token stop)
    : m_endpoint(std::move(endpoint)),
      m_address(serviceAddress(m_endpoint.url)),
      m_retries(retries),
      m_events(std::move(events)),
      m_stop(std::move(stop))
{
}

Reply Service::send(const Request& request)
{
    auto backOff = m_retries.firstPause;
    auto limitPause = m_retries.firstLimitPause;
    for (int tries = 1;; ++tries, backOff *= 2) {
        Arrival arrival = follow(request);
        Reply& reply = arrival.reply;
        if (request.lastingFault) {
            if (auto fault = request.lastingFault(reply); !fault.empty())
                fail(arrival, std::move(fault));
        }
        if (reply.status == 200 && reply.breakdown == Breakdown::None && !isWebPage(reply)) {
            if (!request.isWhole || request.isWhole(reply))
                return std::move(reply);
            reply.breakdown = Breakdown::Interrupted;
            reply.breakdownText = "the reply was cut short";
        }

        std::optional<std::chrono::milliseconds> asked;
        // In seconds, a server's number may be too large for milliseconds.
        if (const auto seconds = askedPause(reply, std::time(nullptr)))
            asked = std::min<std::chrono::seconds>(*seconds, std::chrono::years(1));
        else if (isSecondaryLimit(reply))
            asked = std::exchange(limitPause, limitPause * 2);
        // A wrong URL and a bot challenge do not pass with time.
        const bool isHopeless = (reply.breakdown == Breakdown::Unreachable && !m_wasReached)
                                || (reply.status == 429 && isWebPage(reply) && !asked);
        if (isHopeless || !isPassingFault(reply))
            fail(arrival, faultText(reply));
        if (asked && *asked > m_retries.longestPause) {
            const auto minutes = std::chrono::ceil<std::chrono::minutes>(*asked).count();
            fail(arrival, "try again in " + counted(static_cast<std::size_t>(minutes), "minute")
                              + ", as the server asks; " + faultText(reply));
        }
        if (tries >= m_retries.tries)
            fail(arrival, "gave up at try " + std::to_string(tries) + "; " + faultText(reply));
        pause(asked ? std::max(*asked, m_retries.firstPause) : backOff);
    }
}

Json Service::json(const std::string& url)
{
    return parsed(url, send({url}));
}

std::vector<Json> Service::pagedList(const std::string& url, const char* key)
{
    std::vector<Json> items;
    std::set<std::string> seen;
    for (auto page = resolve(url); seen.insert(page.whole).second && seen.size() <= mostPages;) {
        const Reply reply = send({page.whole});
        const Json list = parsed(page.whole, reply)[key];
        if (!list.isList())
            throw unexpected(page.whole, "list of " + std::string(key));
        std::ranges::move(list.items(), std::back_inserter(items));
        const auto link = nextPageIn(reply.header("link"));
        if (link.empty())
            return items;
        const auto next = parseAddress(link, page.whole);
        if (!next)
            throw unexpected(page.whole, "usable link to its next page");
        page = *next;
    }
    throw Error(resolve(url).shown, "the pages of this list never end");
}

Error Service::unexpected(const std::string& url, const std::string& what) const
{
    return {resolve(url).shown, "the reply has no " + what + "; is this the service's URL?"};
}

Address Service::resolve(const std::string& url) const
{
    std::string_view base = m_address.shown;
    while (base.ends_with('/'))
        base.remove_suffix(1);
    if (auto address = parseAddress(url.starts_with('/') ? std::string(base) + url : url))
        return *address;
    throw Error(m_address.shown, "gave a link that is not an http or https URL");
}

Service::Arrival Service::follow(const Request& request)
{
    Address address = resolve(request.url);
    for (int redirects = 0;; ++redirects) {
        Exchange exchange{address.whole, {}, request.body, request.file, m_events.received};
        if (redirects == 0 && address.origin == m_address.origin)
            exchange.headers = m_endpoint.privateHeaders;
        Arrival arrival{m_connection.perform(exchange, m_stop), address};
        m_wasReached = m_wasReached || arrival.reply.status != 0;
        if (!isRedirect(arrival.reply))
            return arrival;
        const auto next = parseAddress(arrival.reply.header("location"), address.whole);
        if (!next || (address.isEncrypted() && !next->isEncrypted()))
            fail(arrival, "redirects to an address that is not safe to follow");
        if (redirects == mostRedirects)
            fail(arrival, "redirects without end");
        address = *next;
    }
}

Json Service::parsed(const std::string& url, const Reply& reply) const
{
    if (auto json = Json::parse(reply.body))
        return *json;
    throw unexpected(url, "valid JSON");
}

void Service::pause(std::chrono::milliseconds length) const
{
    if (m_events.pausing)
        m_events.pausing(length);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, m_stop, length, [] { return false; });
    throwIfStopped(m_stop);
}

void Service::fail(const Arrival& arrival, std::string what) const
{
    const auto& [reply, address] = arrival;
    const bool isFromService = address.origin == m_address.origin;
    what = safeToShow(std::move(what), m_endpoint.secret);
    if (isFromService && mayYieldToCredentials(reply, hasSecret()))
        what += "; " + m_endpoint.accessAdvice;
    throw Refusal(safeToShow(address.shown, m_endpoint.secret), what, reply.status, isFromService);
}

} // namespace crosshatch::remote
