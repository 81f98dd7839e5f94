#pragma once

#include "importers/dialects/pytest/writing/term_writer.h"

// The `lambda params:` with which PyTorch picks cases as it generates them.

namespace crosshatch {

/// `decorateIf` acts only where PyTorch generates the tests, and sees only the arguments they take.
bool suitsDecorateIf(const GeneratedTest& test);

Term deviceArgumentTerm(const TermWriter& writer, std::string_view dict, const Target& target);

} // namespace crosshatch
