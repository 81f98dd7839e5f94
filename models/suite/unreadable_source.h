#pragma once

#include "models/domain/error.h"

namespace crosshatch {

/// A file without which the answer would pass a part off as the whole. Reading goes on past any
/// other Error, with a warning.
class UnreadableSource : public Error {
public:
    using Error::Error;
};

} // namespace crosshatch
