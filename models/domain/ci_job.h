#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// The parts of "trunk / linux-cuda / test (default, 1, 5, linux.gpu, unstable)".
struct JobName {
    /// "trunk / linux-cuda". Empty where only an artifact's name is known.
    std::string build;
    std::string key;
    std::string config;
    std::string runner;
    std::vector<std::string> flags;
    /// The flag that sets it apart from the plain job of its build and config, if any.
    std::string mode;

    bool hasFlag(std::string_view flag) const;
    /// What all shards and all reruns of the job have in common.
    std::string series() const;
};

/// The job that a report came from, as far as that is known.
struct JobKey {
    std::int64_t id = 0;
    /// Which try of the workflow, from 1.
    std::uint32_t attempt = 0;
    std::string name;
    std::string series;
    std::string runner;

    bool operator==(const JobKey&) const = default;
};

/// False if the two are known to have tested different builds, configs or machines.
bool mayBeSameSeries(const JobKey& one, const JobKey& other);

/// What CI says of a whole job. It names one failure at most, and no test that passed.
struct CiJob {
    std::int64_t id = 0;
    std::uint32_t attempt = 0;
    std::string name;
    /// As CI words it: "success", "failure", "cancelled", "pending" and others.
    std::string conclusion;
    std::string url;
    std::uint32_t seconds = 0;
    std::string failureLine;
    /// Where its tests belong. Empty if it runs none, or its name does not tell.
    std::string column;

    bool operator==(const CiJob&) const = default;
};

} // namespace crosshatch
