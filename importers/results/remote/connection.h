#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

namespace crosshatch::remote {

struct Exchange {
    std::string url;
    /// "Name: value".
    std::vector<std::string> headers;
    /// Makes it a POST.
    std::string body;
    /// Takes the body of a successful reply, unless it is empty.
    std::filesystem::path file;
    std::function<void(std::uintmax_t bytes)> onReceived;
};

enum class Breakdown : std::uint8_t { None, Unreachable, Interrupted, Lasting };

struct Reply {
    /// Zero if no reply began.
    long status = 0;
    /// By name, in lower case.
    std::map<std::string, std::string> headers;
    /// Only the start, if the body went to a file or tells of an error.
    std::string body;
    /// Of a body that went to a file: enough to hold the record that ends a zip.
    std::string tail;
    std::uintmax_t lines = 0;
    Breakdown breakdown = Breakdown::None;
    std::string breakdownText;

    /// Empty if there is none.
    std::string header(const std::string& name) const;
};

/// Makes single HTTP exchanges, with no redirect and no retry, and keeps sockets open between them.
class Connection {
public:
    Connection();

    /// Throws Cancelled, or Error if the file cannot be written.
    Reply perform(const Exchange& exchange, const std::stop_token& stop);

private:
    std::unique_ptr<void, void (*)(void*)> m_handle;
};

} // namespace crosshatch::remote
