#include "models/suite/list_files.h"

#include "models/domain/text.h"
#include "models/suite/first_answer.h"
#include "models/suite/skip_conventions.h"

namespace crosshatch {

bool isMarkerFile(std::string_view path)
{
    return firstAnswerOf<&Dialect::skips, &SkipConventions::isMarkerFile>(path);
}

bool isDeselectFile(std::string_view path)
{
    return path.ends_with(".txt") && containsCaseBlind(afterLast(path, '/'), "deselect");
}

} // namespace crosshatch
