#pragma once

namespace crosshatch {

/// Makes the C library give large blocks back as they are freed. A program calls it first.
void tuneAllocator();
/// The same for a program that stays open.
void tuneAllocatorForLongUse();

} // namespace crosshatch
