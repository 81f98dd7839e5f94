#pragma once

#include "models/domain/run.h"
#include "models/patch/actions/basket.h"

#include <filesystem>
#include <functional>

namespace crosshatch {

// Each project has a basket of its own. Those of a store are one JSON file in the settings folder.
// An item is of the project that the run it was collected in is in now, so it follows a correction.

struct BasketPlace {
    std::filesystem::path store;
    /// All that the store has.
    std::vector<RunInfo> runs;
    /// Nothing while no run is shown. What is collected then goes to the next project to change
    /// its basket, and is in every basket until then.
    std::optional<RunInfo> head;
};

/// The basket of the head's project, after `change`, if there is one, has been made and saved. A
/// file that cannot be understood is put aside, and then Error is thrown.
BasketItems editBasket(const BasketPlace& place, const std::function<void(BasketItems&)>& change);

} // namespace crosshatch
