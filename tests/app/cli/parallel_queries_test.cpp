#include "tests/support/paths.h"
#include "tests/support/store_test.h"

#include <future>

namespace crosshatch {
namespace {

TEST(ParallelQueries, SavesAndRemovalsLoseNothing)
{
    const ScratchFolder settings;
    constexpr int count = 8;
    std::string before;
    for (int number = 0; number < count; ++number)
        before += "old" + std::to_string(number) + " = outcome:skip\n";
    // As a manager of dotfiles keeps it.
    const auto file = settings.write("dotfiles/queries", before);
    std::filesystem::create_directory(settings / "crosshatch");
    std::filesystem::create_symlink(file, settings / "crosshatch/queries");

    std::vector<std::future<Finished>> commands;
    const auto start = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"env", "XDG_CONFIG_HOME=" + settings.path().string(),
                                     builtPath("crosshatch"), "queries"});
        commands.push_back(std::async(std::launch::async, runProgram, words));
    };
    for (int number = 0; number < count; ++number) {
        start({"save", "new" + std::to_string(number), "outcome:red"});
        start({"remove", "old" + std::to_string(number)});
    }
    for (auto& command : commands)
        EXPECT_EQ(command.get().out, "");

    EXPECT_THAT(contentsOf(file), Not(HasSubstr("old")));
    for (int number = 0; number < count; ++number)
        EXPECT_THAT(contentsOf(file), HasSubstr("new" + std::to_string(number) + " = outcome:red"));
}

} // namespace
} // namespace crosshatch
