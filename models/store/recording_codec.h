#pragma once

#include "models/domain/recording.h"
#include "models/store/byte_stream.h"

#include <memory>

namespace crosshatch {

/// Takes null too.
void writeRecording(ByteWriter& writer, const Recording* recording);
std::shared_ptr<const Recording> readRecording(ByteReader& reader);

} // namespace crosshatch
