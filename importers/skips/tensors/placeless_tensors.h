#pragma once

#include "models/domain/generated_test.h"
#include "models/domain/placeless_tensor.h"
#include "models/domain/source_tree.h"

#include <stop_token>

namespace crosshatch {

namespace python {
class Project;
}

/// Finds what a test creates on the CPU and then mixes with what is on its device.
class PlacelessTensorFinder {
public:
    explicit PlacelessTensorFinder(std::vector<std::shared_ptr<const SourceTree>> trees);
    ~PlacelessTensorFinder();

    /// In the order in which the test reaches them. What is on the CPU on purpose is left out: a
    /// reference that is only compared, what says "cpu", and what is moved or given to NumPy.
    std::vector<PlacelessTensor> find(const GeneratedTest& test, const std::stop_token& stop = {});

private:
    std::unique_ptr<python::Project> m_project;
};

} // namespace crosshatch
