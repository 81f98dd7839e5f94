#include "tests/system/support/child_process.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

namespace crosshatch {
namespace {

/// Between fork and exec, so it allocates nothing.
[[noreturn]] void becomeProgram(char* const* arguments, const char* out, const char* err,
                                const ChildLimits& limits)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    bool ready = dup2(open(out, O_WRONLY | O_CLOEXEC), STDOUT_FILENO) >= 0
                 && dup2(open(err, O_WRONLY | O_CLOEXEC), STDERR_FILENO) >= 0;
    if (limits.fileBytes) {
        const rlimit limit{*limits.fileBytes, *limits.fileBytes};
        ready = ready && setrlimit(RLIMIT_FSIZE, &limit) == 0;
    }
    if (limits.unprivileged && geteuid() == 0)
        ready = ready && prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) == 0;
    if (ready)
        execv(arguments[0], arguments);
    _exit(127);
}

} // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command, const ChildLimits& limits)
{
    const auto out = m_output.write("out", "");
    const auto err = m_output.write("err", "");
    auto words = command;
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    m_id = fork();
    if (m_id == 0)
        becomeProgram(arguments.data(), out.c_str(), err.c_str(), limits);
    if (m_id < 0)
        throw std::runtime_error("cannot start " + command.front());
}

ChildProcess::~ChildProcess()
{
    kill();
}

bool ChildProcess::isRunning()
{
    return !reap(WNOHANG);
}

void ChildProcess::kill()
{
    if (!m_status)
        ::kill(m_id, SIGKILL);
    reap(0);
}

Finished ChildProcess::wait()
{
    reap(0);
    return {m_status.value(), contentsOf(m_output / "out"), errorsSoFar()};
}

std::string ChildProcess::errorsSoFar() const
{
    return contentsOf(m_output / "err");
}

bool ChildProcess::reap(int flags)
{
    if (int status = 0; !m_status && waitpid(m_id, &status, flags) == m_id)
        m_status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    return m_status.has_value();
}

void waitUntil(const std::function<bool()>& condition)
{
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            throw std::runtime_error("waited a minute in vain");
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

} // namespace crosshatch
