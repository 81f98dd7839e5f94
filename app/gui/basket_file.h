#pragma once

#include "app/workspace/patch/basket.h"

namespace crosshatch {

// Each store has a basket of its own, as JSON in the settings folder.

/// A file that cannot be understood is put aside, and then Error is thrown.
BasketItems loadBasket(const std::filesystem::path& store);
void saveBasket(const std::filesystem::path& store, const BasketItems& items);

} // namespace crosshatch
