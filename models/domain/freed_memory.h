#pragma once

namespace crosshatch {

/// Gives freed memory back to the system now. The allocator would wait a while, so a step that
/// moves much data would for that time hold it twice.
void returnFreedMemory();

} // namespace crosshatch
