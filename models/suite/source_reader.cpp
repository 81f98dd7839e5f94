#include "models/suite/source_reader.h"

#include "models/suite/dialect.h"

namespace crosshatch {

const SourceReader& sourceReader()
{
    return *partsOfDialects<&Dialect::reader>().front();
}

} // namespace crosshatch
