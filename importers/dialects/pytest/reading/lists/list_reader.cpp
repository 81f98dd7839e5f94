#include "importers/dialects/pytest/reading/lists/list_reader.h"

#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"

namespace crosshatch {

void readLists(python::Project& project, std::size_t tree, const std::vector<std::string>& paths,
               SkipLists& found, const std::stop_token& stop)
{
    for (const std::string& path : paths) {
        ListFile file(project, tree, path, stop);
        for (const auto readList : hooks<&Mechanism::readList>())
            readList(file, found);
    }
}

} // namespace crosshatch
