#include "tests/system/support/mock_server.h"

#include "models/domain/text.h"
#include "tests/system/support/child_process.h"

#include <httplib.h>

namespace crosshatch {
namespace {

std::string loopbackUrl(int port)
{
    return "http://127.0.0.1:" + std::to_string(port);
}

} // namespace

struct MockServer::State {
    void respond(const httplib::Request& request, httplib::Response& response)
    {
        MockRequest seen{
            request.path, {request.params.begin(), request.params.end()}, {}, request.body};
        for (const auto& [name, value] : request.headers)
            seen.headers[lowered(name)] = value;
        const std::lock_guard lock(mutex);
        requests.push_back(seen);
        const auto handler = handlers.find(request.path);
        const MockReply reply = handler == handlers.end()
                                    ? MockReply{R"({"message":"Not Found"})", 404}
                                    : handler->second(seen);
        response.status = reply.status;
        response.headers.insert(reply.headers.begin(), reply.headers.end());
        if (!reply.breaksOff) {
            response.body = reply.body;
            return;
        }
        const auto writeHalf = [body = reply.body](std::size_t, std::size_t,
                                                   httplib::DataSink& sink) {
            sink.write(body.data(), body.size() / 2);
            return false;
        };
        response.set_content_provider(reply.body.size(), "application/zip", writeHalf);
    }

    httplib::Server server;
    int port = 0;
    std::thread thread;
    std::mutex mutex;
    std::map<std::string, Handler> handlers;
    std::vector<MockRequest> requests;
};

MockServer::MockServer() : m_state(std::make_unique<State>())
{
    httplib::Server& server = m_state->server;
    const auto respond = [this](const httplib::Request& request, httplib::Response& response) {
        m_state->respond(request, response);
    };
    server.Get(".*", respond).Post(".*", respond).set_tcp_nodelay(true);
    m_state->port = server.bind_to_any_port("127.0.0.1");
    if (m_state->port < 0)
        throw std::runtime_error("cannot listen on loopback");
    m_state->thread = std::thread([&server] { server.listen_after_bind(); });
    // Stopping it any earlier would do nothing.
    waitUntil([&] { return server.is_running(); });
}

MockServer::~MockServer()
{
    m_state->server.stop();
    m_state->thread.join();
}

std::string MockServer::url() const
{
    return loopbackUrl(m_state->port);
}

void MockServer::handle(const std::string& path, Handler handler)
{
    const std::lock_guard lock(m_state->mutex);
    m_state->handlers[path] = std::move(handler);
}

void MockServer::answer(const std::string& path, std::vector<MockReply> replies)
{
    handle(path, [replies = std::move(replies), turn = std::size_t{0}](const MockRequest&) mutable {
        return replies[std::min(turn++, replies.size() - 1)];
    });
}

std::vector<MockRequest> MockServer::requests(const std::string& path) const
{
    const std::lock_guard lock(m_state->mutex);
    auto found = m_state->requests;
    std::erase_if(found,
                  [&](const auto& request) { return !path.empty() && request.path != path; });
    return found;
}

ReservedPort::ReservedPort() : m_socket(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))
{
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const int yes = 1;
    if (bind(m_socket, generic, size) != 0 || getsockname(m_socket, generic, &size) != 0
        || setsockopt(m_socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0)
        throw std::runtime_error("cannot bind to loopback");
    m_number = ntohs(address.sin_port);
}

ReservedPort::~ReservedPort()
{
    close(m_socket);
}

std::string ReservedPort::url() const
{
    return loopbackUrl(m_number);
}

} // namespace crosshatch
