#include "models/trial/trial.h"

#include "models/domain/test_catalog.h"

#include <algorithm>

namespace crosshatch {

std::string TrialCell::nodeId() const
{
    return testLabel({file, "", className}, name);
}

std::string TrialCell::expectation() const
{
    std::string text;
    for (const Outcome outcome : expected)
        text.append(text.empty() ? "" : " or ").append(nameOf(outcome));
    return text.empty() ? "unchanged" : text;
}

std::size_t Trial::selectedCount() const
{
    return static_cast<std::size_t>(
        std::ranges::count(cells, TrialRole::Selected, &TrialCell::role));
}

} // namespace crosshatch
