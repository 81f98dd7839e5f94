#include "app/cli/commands.h"
#include "app/usecases/recorder.h"
#include "models/documents/printable.h"

#include <ostream>

namespace crosshatch {

void declareRecorderCommand(const Command& program)
{
    auto& folder = program.settings<std::filesystem::path>();
    const auto write = [&folder](const Options&, const Console& console) {
        writeRecorder(folder);
        console.out << "Wrote the recorder to " << printable(folder.string())
                    << ". With that folder in PYTHONPATH, run:\n"
                       "  pytest -p pytest_crosshatch --junitxml=results.xml\n";
    };
    program.add("recorder", "Write the pytest plugin that records why each test is skipped", write)
        .text("-o,--output", folder, "The folder, which is made if it is missing", "DIR")
        .required();
}

} // namespace crosshatch
