#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/trial/judge_trial.h"
#include "app/usecases/trial/plan_trial.h"
#include "importers/history/repository.h"
#include "models/documents/records.h"
#include "models/domain/test_catalog.h"
#include "models/domain/text.h"
#include "models/files/save_file.h"
#include "models/suite/rerunning.h"

#include <fstream>
#include <iterator>
#include <ostream>

namespace crosshatch {
namespace {

struct TrialArguments {
    std::filesystem::path folder;
    std::filesystem::path patch;
    bool lifts = false;
    bool liftsGuards = false;
    std::optional<std::size_t> timeout;
    std::optional<std::size_t> repeat;
    std::optional<std::size_t> sample;
};

TrialOrder trialOrderOf(const TrialArguments& arguments, const Options& options)
{
    if (arguments.lifts == !arguments.patch.empty())
        throw Error("give either --patch FILE or --lift");
    if (arguments.lifts ? arguments.sample.has_value() : arguments.liftsGuards)
        throw Error(arguments.lifts ? "--sample is for --patch" : "--guards is for --lift");
    if (arguments.timeout == 0U || arguments.repeat == 0U)
        throw Error("--timeout and --repeat must be above zero");
    TrialOrder order;
    order.kind = arguments.lifts ? TrialKind::Lift : TrialKind::Patch;
    order.devices = options.devices;
    order.liftsGuards = arguments.liftsGuards;
    order.timeout = arguments.timeout.value_or(order.timeout);
    order.sample = arguments.sample.value_or(order.sample);
    order.repeat = arguments.repeat;
    if (!arguments.lifts) {
        order.diffName = arguments.patch;
        std::ifstream file(arguments.patch, std::ios::binary);
        if (!file || is_directory(arguments.patch))
            throw Error(order.diffName, "is no file that can be read");
        order.diff.assign(std::istreambuf_iterator<char>(file), {});
    }
    return order;
}

void trialCommand(const TrialArguments& arguments, const Options& options, const Console& console)
{
    TrialOrder order = trialOrderOf(arguments, options);
    const ChosenCells chosen(options, console);
    if (!trimmed(options.filter).empty()) {
        order.cells.emplace();
        chosen.selection.forEachCell([&](CellAddress at) { order.cells->push_back(at); });
    }
    const PlannedTrial planned =
        planTrial(storeOf(options), *chosen.matrix, options.sources, order);
    writeTrial(planned, arguments.folder);
    console.warn(planned.warnings);

    const Trial& trial = planned.trial;
    const auto selected = trial.selectedCount();
    console.say(
        "Wrote a trial of " + counted(selected, "cell")
        + (arguments.lifts ? "" : " and " + counted(trial.cells.size() - selected, "neighbour"))
        + ", with edits of " + counted(trial.edits.size(), "file") + ". Run it with:");
    console.say("  " + shellWord((arguments.folder / "run").string()) + " CHECKOUT [PYTHON]");
}

void printVerdictRecords(const JudgedTrial& judged, Format format, std::ostream& out)
{
    RecordWriter records(format, out,
                         cellKeys({"verdict", "role", "before", "expected", "actual", "without",
                                   "tries", "message", "site"}));
    for (auto own = judged.verdict.cells.begin(); const TrialCell& cell : judged.trial.cells) {
        const CellKey& key = cell.key;
        records.text(testLabel({key.file, key.suites, key.className}, key.name)).text(key.column);
        records.text(cell.file).text(cell.className).text(cell.name);
        records.text(nameOf(own->judgement)).text(trialRoleNames[raw(cell.role)]);
        records.text(nameOf(cell.before)).text(cell.expectation());
        records.textOrNull(own->with).textOrNull(own->without);
        records.number(own->tries).textOrNull(own->detail);
        records.textOrNull(cell.sites.empty()
                               ? ""
                               : cell.sites[0].path + ":" + std::to_string(cell.sites[0].line));
        records.end();
        ++own;
    }
    records.finish();
}

void printVerdictTable(const JudgedTrial& judged, Format format, std::ostream& out)
{
    Table table(format, out, {"test", "device", "expected", "actual", "verdict", "detail"});
    for (auto own = judged.verdict.cells.begin(); const TrialCell& cell : judged.trial.cells) {
        if (own->judgement != Judgement::Unchanged)
            table.add({cell.nodeId(), cell.key.column, cell.expectation(), own->with,
                       std::string(nameOf(own->judgement)), shortened(own->detail, 160)});
        ++own;
    }
    table.finish();
    out << '\n' << printable(conclusionOf(judged.trial, judged.verdict)) << '\n';
}

ExitStatus verdictCommand(const TrialArguments& arguments, const Options& options,
                          const Console& console)
{
    const JudgedTrial judged = judgeTrialFolder(arguments.folder);
    [[maybe_unused]] const Repository opened(options.sources.repository);
    if (!options.output.empty() && judged.trial.kind != TrialKind::Lift)
        throw Error("-o is for a trial that lifts skips; this one proves a patch");
    if (options.output != "-")
        (isForPrograms(options.format) ? printVerdictRecords
                                       : printVerdictTable)(judged, options.format, console.out);
    console.warn(judged.results.warnings);
    if (const auto missed = judged.verdict.count(Judgement::NotRun); missed > 0)
        console.warn({{"", "not run: " + counted(missed, "cell")}});
    for (const std::string& path : judged.verdict.idleEdits)
        console.warn({{path, "no test loaded this edit, so the trial does not prove it"}});
    try {
        keepVerdict(storeOf(options), judged);
    } catch (const Error& error) {
        console.warn({{"the results are not kept", error.what()}});
    }
    if (!options.output.empty()) {
        const FreeingPatch patch = freeingPatchOf(storeOf(options), judged, options.sources);
        console.warn(patch.warnings);
        if (options.output == "-")
            console.out << patch.mail;
        else
            saveFile(options.output, patch.mail);
    }
    return judged.verdict.holds ? ExitStatus::Done : ExitStatus::FailOnMatched;
}

} // namespace

void declareTrialCommands(const Command& program)
{
    auto& arguments = program.settings<TrialArguments>();
    const Command trial = program.add(
        "trial", "Write a folder that proves a patch, or tries tests without their skips",
        std::bind_front(trialCommand, std::cref(arguments)));
    trial.addRun("RUN");
    trial.addBase();
    trial.addSources().required();
    trial.text("--patch", arguments.patch, "Run the cells with and without this diff", "FILE");
    trial.flag("--lift", arguments.lifts, "Run the skipped and xfailed cells without their sites");
    trial.flag("--guards", arguments.liftsGuards,
               "Also lift the guards for what the machine lacks");
    trial.number("--timeout", arguments.timeout, "The limit for each test. Default: 300",
                 "SECONDS");
    trial.number("--repeat", arguments.repeat,
                 "The tries of each test. Default: 3 for --lift, 1 for --patch", "N");
    trial.number("--sample", arguments.sample,
                 "The cells to run beyond the reach of the patch. Default: 100", "N");
    trial.text("-o,--output", arguments.folder, "A new or empty folder", "FOLDER").required();

    const Command verdict =
        program.addGate("verdict", "Print expected against actual for each cell of a trial",
                        std::bind_front(verdictCommand, std::cref(arguments)));
    verdict.text("FOLDER", arguments.folder, "A trial that has been run", "").required();
    verdict.addSources().required();
    verdict.addFormat();
    verdict.text("-o,--output", program.options().output,
                 "For a lift: write the patch that frees what passed every time", "PATCH");
}

} // namespace crosshatch
