#include "models/patch/diffs/diff_header.h"

#include "models/domain/text.h"

namespace crosshatch {
namespace {

/// As git quotes a path that holds special characters.
std::string quotedPath(const std::string& path)
{
    std::string escaped;
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= ' ' && byte < 0x7F && c != '"' && c != '\\') {
            escaped += c;
            continue;
        }
        escaped += '\\';
        for (const int shift : {6, 3, 0})
            escaped += static_cast<char>('0' + (byte >> shift & 7));
    }
    return escaped == path ? path : '"' + escaped + '"';
}

} // namespace

std::string diffOfFile(const std::string& path, FileFate fate, std::string_view hunks)
{
    const auto oldName = quotedPath("a/" + path);
    const auto newName = quotedPath("b/" + path);
    auto diff = "diff --git " + oldName + " " + newName + "\n";
    if (fate != FileFate::Changed)
        diff += fate == FileFate::Created ? "new file mode 100644\n" : "deleted file mode 100644\n";
    // Without the id of the empty blob, `patch` takes an empty file's header for garbage.
    if (hunks.empty())
        return diff
               + (fate == FileFate::Created ? "index 0000000..e69de29\n"
                                            : "index e69de29..0000000\n");
    const auto nameLine = [](const std::string& name, bool exists) {
        return exists ? name + (contains(name, " ") ? "\t\n" : "\n") : "/dev/null\n";
    };
    return diff + "--- " + nameLine(oldName, fate != FileFate::Created) + "+++ "
           + nameLine(newName, fate != FileFate::Deleted) + std::string(hunks);
}

} // namespace crosshatch
