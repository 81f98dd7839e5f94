#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace crosshatch {

struct MockRequest {
    std::string path;
    std::map<std::string, std::string> query;
    /// By name, in lower case.
    std::map<std::string, std::string> headers;
    std::string body;
};

struct MockReply {
    std::string body;
    int status = 200;
    std::map<std::string, std::string> headers;
    /// Promises the whole body, and hangs up after half of it.
    bool breaksOff = false;
};

/// An HTTP server on loopback. It answers 404 where it was told nothing else.
class MockServer {
public:
    using Handler = std::function<MockReply(const MockRequest&)>;

    MockServer();
    ~MockServer();

    std::string url() const;
    void handle(const std::string& path, Handler handler);
    /// In turn, and then the last for ever.
    void answer(const std::string& path, std::vector<MockReply> replies);
    void serve(const std::string& path, const std::string& body) { answer(path, {{body}}); }
    /// All of them if `path` is empty.
    std::vector<MockRequest> requests(const std::string& path = {}) const;

private:
    struct State;

    std::unique_ptr<State> m_state;
};

/// A port of loopback that refuses connections, and that the system gives to no other test. A
/// server that is told of it may listen there.
class ReservedPort {
public:
    ReservedPort();
    ReservedPort(const ReservedPort&) = delete;
    ReservedPort& operator=(const ReservedPort&) = delete;
    ~ReservedPort();

    int number() const { return m_number; }
    std::string url() const;

private:
    int m_socket;
    int m_number = 0;
};

} // namespace crosshatch
