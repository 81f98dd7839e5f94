#include "importers/results/remote/connection.h"

#include "models/domain/error.h"
#include "models/domain/text.h"

#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace crosshatch::remote {
namespace {

constexpr std::size_t keptStart = 16 << 10;
constexpr std::size_t keptTail = 66 << 10;
constexpr std::size_t largestListing = 128 << 20;
constexpr long connectSeconds = 30;
/// A large query can think for minutes before its first byte.
constexpr long silentSeconds = 300;

class Receiver {
public:
    Receiver(CURL* handle, const Exchange& exchange, const std::stop_token& stop)
        : m_handle(handle), m_exchange(exchange), m_stop(stop)
    {
        if (!exchange.file.empty()) {
            m_file.open(exchange.file, std::ios::binary);
            requireWritten();
        }
        curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, &forward<&Receiver::addHeader>);
        curl_easy_setopt(handle, CURLOPT_HEADERDATA, this);
        curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, &forward<&Receiver::addBody>);
        curl_easy_setopt(handle, CURLOPT_WRITEDATA, this);
        curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, &isStopped);
        curl_easy_setopt(handle, CURLOPT_XFERINFODATA, this);
        curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    }

    Reply finish()
    {
        throwIfStopped(m_stop);
        if (m_thrown)
            std::rethrow_exception(m_thrown);
        if (m_file.is_open()) {
            m_file.close();
            requireWritten();
        }
        return std::move(m_reply);
    }

private:
    /// Nothing may be thrown through libcurl.
    template <void (Receiver::*Add)(std::string_view)>
    static std::size_t forward(char* data, std::size_t, std::size_t size, void* self) noexcept
    {
        auto& receiver = *static_cast<Receiver*>(self);
        try {
            (receiver.*Add)({data, size});
            return size;
        } catch (...) {
            receiver.m_thrown = std::current_exception();
            return 0;
        }
    }

    static int isStopped(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) noexcept
    {
        return static_cast<Receiver*>(self)->m_stop.stop_requested() ? 1 : 0;
    }

    void addHeader(std::string_view line)
    {
        curl_easy_getinfo(m_handle, CURLINFO_RESPONSE_CODE, &m_reply.status);
        // A proxy's reply, or an interim one, may come first.
        if (line.starts_with("HTTP/")) {
            m_reply.headers.clear();
        } else if (const auto colon = line.find(':'); colon != std::string_view::npos) {
            std::string& value = m_reply.headers[lowered(line.substr(0, colon))];
            value.append(value.empty() ? "" : ", ").append(trimmed(line.substr(colon + 1)));
        }
    }

    void addBody(std::string_view bytes)
    {
        const bool succeeded = m_reply.status == 200;
        if ((succeeded && !m_file.is_open()) || m_reply.body.size() < keptStart)
            m_reply.body += bytes;
        if (m_reply.body.size() > largestListing)
            throw Error("a reply is over " + std::to_string(largestListing >> 20)
                        + " MB, which no list of jobs or artifacts is");
        if (!succeeded || !m_file.is_open())
            return;
        m_file.write(bytes.data(), std::ssize(bytes));
        requireWritten();
        m_reply.lines += static_cast<std::uintmax_t>(std::ranges::count(bytes, '\n'));
        m_reply.tail += bytes;
        if (m_reply.tail.size() > 4 * keptTail)
            m_reply.tail.erase(0, m_reply.tail.size() - keptTail);
        m_received += bytes.size();
        if (m_exchange.onReceived)
            m_exchange.onReceived(m_received);
    }

    void requireWritten() const
    {
        if (!m_file)
            throw Error(m_exchange.file.parent_path().string(),
                        "cannot save a download: "
                            + lowered(std::generic_category().message(errno)));
    }

    CURL* m_handle;
    const Exchange& m_exchange;
    const std::stop_token& m_stop;
    std::ofstream m_file;
    std::uintmax_t m_received = 0;
    Reply m_reply;
    std::exception_ptr m_thrown;
};

Breakdown breakdownOf(CURLcode code)
{
    switch (code) {
    case CURLE_OK:
        return Breakdown::None;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
        return Breakdown::Unreachable;
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
        return Breakdown::Interrupted;
    default:
        return Breakdown::Lasting;
    }
}

CURL* newCurlHandle()
{
    static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    CURL* handle = started == CURLE_OK ? curl_easy_init() : nullptr;
    if (!handle)
        throw Error("libcurl could not be started");
    return handle;
}

} // namespace

std::string Reply::header(const std::string& name) const
{
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
}

Connection::Connection() : m_handle(newCurlHandle(), curl_easy_cleanup) {}

Reply Connection::perform(const Exchange& exchange, const std::stop_token& stop)
{
    throwIfStopped(stop);
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
    for (const std::string& header : exchange.headers)
        headers.reset(curl_slist_append(headers.release(), header.c_str()));
    std::array<char, CURL_ERROR_SIZE> detail{};

    CURL* handle = m_handle.get();
    curl_easy_setopt(handle, CURLOPT_URL, exchange.url.c_str());
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "crosshatch");
    curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, connectSeconds);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, silentSeconds);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, detail.data());
    if (!exchange.body.empty())
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS, exchange.body.c_str());
    // The handle outlives what it now points to.
    const std::unique_ptr<CURL, void (*)(CURL*)> forgetOptions(handle, curl_easy_reset);

    Receiver receiver(handle, exchange, stop);
    const CURLcode code = curl_easy_perform(handle);
    Reply reply = receiver.finish();
    reply.breakdown = breakdownOf(code);
    if (code != CURLE_OK)
        reply.breakdownText = detail[0] ? detail.data() : curl_easy_strerror(code);
    return reply;
}

} // namespace crosshatch::remote
