#pragma once

namespace crosshatch {

/// While one lives, Ctrl-C and other requests to end the program wait. They act when the last one
/// is gone.
class DeferredSignals {
public:
    DeferredSignals();
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;
    ~DeferredSignals();
};

} // namespace crosshatch
