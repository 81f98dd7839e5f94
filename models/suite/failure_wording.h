#pragma once

#include "models/suite/placeless_tensors.h"

namespace crosshatch {

/// How a suite's failures read, for telling which are the same and what they mean.
struct FailureWording {
    struct Mask {
        /// A Perl-style regular expression. Numbers are "<n>" by then.
        const char* pattern;
        const char* replacement;
    };

    /// What differs from test to test in messages of one cause, such as operators and dtypes.
    std::vector<Mask> masks;
    /// What starts the text that is appended to a message, even inside its first line.
    std::vector<std::string_view> appendices;
    /// Parts of the paths of assertions, runners and thin wrappers, whose frames tell nothing.
    std::vector<std::string_view> plumbing;
    /// The library under test, whose frames are the same wherever it is installed.
    std::string_view package;
    /// An operator raises these itself, whichever test calls it.
    std::vector<std::string_view> operatorErrors;
    /// Whether a message says that tensors are on different devices, or that one is not the
    /// backend's own. A missing kernel is no mismatch.
    bool (*saysDeviceMismatch)(std::string_view message) = nullptr;
    /// Finds the causes of such a mismatch in these sources.
    PlacelessTensorFinder (*placelessTensors)(SourceTrees trees) = nullptr;
};

/// Whether any dialect says so.
bool saysDeviceMismatch(std::string_view message);
/// Asks the first dialect that has one.
PlacelessTensorFinder placelessTensorFinder(SourceTrees trees);

} // namespace crosshatch
