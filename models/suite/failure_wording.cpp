#include "models/suite/failure_wording.h"

#include "models/suite/dialect.h"

#include <algorithm>

namespace crosshatch {

bool saysDeviceMismatch(std::string_view message)
{
    return std::ranges::any_of(partsOfDialects<&Dialect::failures>(), [&](const auto* wording) {
        return wording->saysDeviceMismatch && wording->saysDeviceMismatch(message);
    });
}

PlacelessTensorFinder placelessTensorFinder(SourceTrees trees)
{
    for (const FailureWording* wording : partsOfDialects<&Dialect::failures>()) {
        if (wording->placelessTensors)
            return wording->placelessTensors(std::move(trees));
    }
    return [](const auto&, const auto&) { return std::vector<PlacelessTensor>(); };
}

} // namespace crosshatch
