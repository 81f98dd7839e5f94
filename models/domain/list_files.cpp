#include "models/domain/list_files.h"

#include "models/domain/text.h"

namespace crosshatch {

bool isMarkerFile(std::string_view path)
{
    const auto folder = afterLast(beforeLast(path, '/'), '/');
    return folder == "dynamo_expected_failures" || folder == "dynamo_skips"
           || folder == "inductor_expected_failures" || folder == "inductor_skips";
}

bool isDeselectFile(std::string_view path)
{
    return path.ends_with(".txt") && containsCaseBlind(afterLast(path, '/'), "deselect");
}

} // namespace crosshatch
