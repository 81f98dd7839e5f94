#include "importers/results/reports/declared_marks.h"

#include "importers/results/text/text_stream.h"
#include "models/domain/error.h"

#include <toml++/toml.h>

namespace crosshatch {

OwnMarks declaredMarksIn(const SourceFile& configuration)
{
    const auto errorAt = [&](const toml::source_region& where, std::string_view what) {
        return Error(configuration.path + ":" + std::to_string(where.begin.line), scrubbed(what));
    };
    toml::table root;
    try {
        root = toml::parse(configuration.text);
    } catch (const toml::parse_error& error) {
        throw errorAt(error.source(), error.description());
    }
    OwnMarks marks;
    const toml::node* table = root.get("marks");
    if (!table)
        return marks;
    if (!table->is_table())
        throw errorAt(table->source(), "marks must be a table, which starts with [marks]");
    for (const auto& [name, value] : *table->as_table()) {
        const auto meaning = value.value_or(std::string_view());
        if (meaning != "skip" && meaning != "xfail" && meaning != "only")
            throw errorAt(value.source(), R"(a mark must be "skip", "xfail" or "only")");
        marks.emplace(name.str(), OwnMark{meaning == "xfail" ? Effect::XFail : Effect::Skip,
                                          meaning == "only" ? OwnMark::Names::Spared
                                                            : OwnMark::Names::Targets});
    }
    return marks;
}

} // namespace crosshatch
