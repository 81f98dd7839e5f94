#pragma once

#include "models/domain/error.h"

#include <functional>

namespace crosshatch {

/// Hears that a store is being waited for, or was upgraded. Either can happen in any use case, so
/// a program has one listener. It is called on the thread that uses the store, and must not throw.
using StoreListener = std::function<void(const Diagnostic&)>;

/// Once it returns, the earlier listener is not running and is never called again.
void setStoreListener(StoreListener listener);
void giveStoreNotice(const Diagnostic& notice);

} // namespace crosshatch
