#include "app/usecases/recorder.h"

#include "importers/history/folder_tree.h"
#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/files/save_file.h"

namespace crosshatch {

void writeRecorder(const std::filesystem::path& folder)
{
    const auto makeFolder = [](const std::filesystem::path& path) {
        std::error_code failure;
        if (create_directories(path, failure); failure)
            throw Error(path.string(), "cannot be made a folder: " + lowered(failure.message()));
    };
    makeFolder(folder);
    const auto files = recorderFiles();
    for (const auto& [path, text] : files) {
        // Only what lies outside its package can have the name of a file of the user's.
        const auto old =
            contains(path, "/") ? std::nullopt : FolderTree(folder).read(std::string(path));
        if (old && firstLine(*old) != firstLine(text))
            throw Error((folder / path).string(),
                        "is not the recorder's, and is not replaced; name another folder");
    }
    for (const auto& [path, text] : files) {
        makeFolder((folder / path).parent_path());
        saveFile(folder / path, text);
    }
}

} // namespace crosshatch
