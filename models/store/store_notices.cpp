#include "models/store/store_notices.h"

#include <mutex>

namespace crosshatch {
namespace {

std::mutex storeListenerMutex;
StoreListener storeListener;

} // namespace

void setStoreListener(StoreListener listener)
{
    const std::lock_guard lock(storeListenerMutex);
    storeListener = std::move(listener);
}

void giveStoreNotice(const Diagnostic& notice)
{
    const std::lock_guard lock(storeListenerMutex);
    if (storeListener)
        storeListener(notice);
}

} // namespace crosshatch
