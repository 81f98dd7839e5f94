#pragma once

#include "importers/results/json/json.h"
#include "importers/results/remote/address.h"
#include "importers/results/remote/connection.h"
#include "importers/results/remote/retries.h"
#include "models/domain/error.h"

namespace crosshatch::remote {

/// Where a service is, and how to be let in.
struct Endpoint {
    std::string url;
    /// Sent to the origin of `url` alone, and never after a redirect.
    std::vector<std::string> privateHeaders;
    /// What to blot out, should a server repeat it.
    std::string secret;
    /// What the user can do when access is refused.
    std::string accessAdvice;
};

struct Request {
    /// Absolute, or from the endpoint's URL on if it starts with a slash.
    std::string url;
    std::string body;
    std::filesystem::path file;
    /// The fault that a reply tells of and that no retry will mend, or nothing.
    std::function<std::string(const Reply&)> lastingFault;
    /// For a body that can end early though HTTP saw no fault.
    std::function<bool(const Reply&)> isWhole;
};

/// A server answered, and said no.
class Refusal : public Error {
public:
    Refusal(const std::string& where, const std::string& what, long httpStatus, bool byService)
        : Error(where, what), status(httpStatus), isFromService(byService)
    {
    }

    long status;
    /// Not from a host that it sent us on to.
    bool isFromService;
};

struct ServiceEvents {
    std::function<void(std::uintmax_t bytes)> received;
    std::function<void(std::chrono::milliseconds)> pausing;
};

/// Sends requests until they succeed, following redirects. Any other end is an Error that names
/// the URL and holds no secret.
class Service {
public:
    Service(Endpoint endpoint, RetryPolicy retries, ServiceEvents events, std::stop_token stop);

    const Address& address() const { return m_address; }
    bool hasSecret() const { return !m_endpoint.secret.empty(); }

    Reply send(const Request& request);
    Json json(const std::string& url);
    /// The items under `key` of every page, following Link headers.
    std::vector<Json> pagedList(const std::string& url, const char* key);
    /// For a reply that parses but lacks `what`.
    Error unexpected(const std::string& url, const std::string& what) const;

private:
    struct Arrival {
        Reply reply;
        Address address;
    };

    Address resolve(const std::string& url) const;
    Arrival follow(const Request& request);
    Json parsed(const std::string& url, const Reply& reply) const;
    void pause(std::chrono::milliseconds length) const;
    [[noreturn]] void fail(const Arrival& arrival, std::string what) const;

    Endpoint m_endpoint;
    Address m_address;
    RetryPolicy m_retries;
    ServiceEvents m_events;
    std::stop_token m_stop;
    Connection m_connection;
    bool m_wasReached = false;
};

} // namespace crosshatch::remote
