#pragma once

#include "models/trial/verdict.h"

#include <span>

namespace crosshatch {

/// The paragraphs of the message of the commit that frees those cells of the trial, subject first.
/// A paragraph that starts with "- " is an item of a list.
std::vector<std::string> freeingMessage(const Trial& trial, const TrialResults& results,
                                        const TrialVerdict& verdict,
                                        std::span<const std::size_t> freed);

} // namespace crosshatch
