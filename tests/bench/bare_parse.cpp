// The floor under an import: parses every report below a folder on one core, keeps nothing, and
// prints the number of testcases.

#include <pugixml.hpp>

#include <filesystem>
#include <iostream>

namespace {

std::size_t testCasesIn(const std::filesystem::path& folder)
{
    std::size_t count = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
        pugi::xml_document document;
        if (file.path().extension() != ".xml" || !document.load_file(file.path().c_str()))
            continue;
        for (const pugi::xml_node suite : document.document_element().children("testsuite")) {
            const auto cases = suite.children("testcase");
            count += static_cast<std::size_t>(std::distance(cases.begin(), cases.end()));
        }
    }
    return count;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2)
        return 2;
    std::cout << testCasesIn(argv[1]) << '\n';
}
