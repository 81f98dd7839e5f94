#pragma once

#include "models/review/review_context.h"

namespace crosshatch {

/// What the calls that generate a class's tests make of it for one device.
struct DeviceReach {
    /// Those that generate it for devices, else any that are given the class.
    std::vector<Location> calls;
    /// Those of their arguments that choose devices.
    std::vector<Location> limits;
    /// Unknown for a plain class too.
    Truth generated = Truth::Unknown;
    /// What the calls say, for telling that they were edited where their effect cannot be read.
    std::string words;
    /// How often they name the device.
    std::size_t mentions = 0;

    /// Whether this revision has the edit that `head` has made since `base`. An edit that names
    /// the device, or stops naming it, counts before any other.
    bool hasEdit(const DeviceReach& base, const DeviceReach& head) const
    {
        return head.mentions != base.mentions ? mentions != base.mentions : words != base.words;
    }
};

/// `testClass` is of `revision`.
DeviceReach reachOf(const TestClass& testClass, const NameForm& nameForm, Revision& revision,
                    const std::stop_token& stop);

/// The calls, and the values of the variables that limit them.
std::vector<FindingSource> findingSourcesOf(const DeviceReach& reach, Revision& revision,
                                            bool atBase, const std::stop_token& stop);

/// How the cell's device is spelled, also where its class is a plain one.
NameForm deviceNameFormOf(const Matrix& matrix, CellAddress at);

} // namespace crosshatch
