#pragma once

#include "models/domain/generated_test.h"
#include "models/domain/placeless_tensor.h"
#include "models/domain/source_tree.h"
#include "models/suite/first_answer.h"

#include <functional>
#include <stop_token>
#include <string>

namespace crosshatch {

/// Finds what a test creates on the CPU and then mixes with what is on its device, in the order in
/// which the test reaches them. What is on the CPU on purpose is left out: a reference that is only
/// compared, what says "cpu", and what is moved or given to NumPy.
using PlacelessTensorFinder =
    std::function<std::vector<PlacelessTensor>(const GeneratedTest&, const std::stop_token&)>;

/// A kernel that a failure says its backend lacks.
struct KernelMention {
    /// Empty if the failure names none.
    std::string name;
    /// As test names spell it, if the failure tells.
    std::string dtype;
    /// The kind of tensor that it is missing for, unless that is the plain one.
    std::string variant;

    bool empty() const { return name.empty(); }
};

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
    KernelMention (*missingKernel)(std::string_view message) = nullptr;
};

inline bool saysDeviceMismatch(std::string_view message)
{
    return firstAnswerOf<&Dialect::failures, &FailureWording::saysDeviceMismatch>(message);
}

inline PlacelessTensorFinder placelessTensorFinder(const SourceTrees& trees)
{
    if (auto finder = firstAnswerOf<&Dialect::failures, &FailureWording::placelessTensors>(trees))
        return finder;
    return [](const auto&, const auto&) { return std::vector<PlacelessTensor>(); };
}

} // namespace crosshatch
