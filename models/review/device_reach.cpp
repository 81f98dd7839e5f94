#include "models/review/device_reach.h"

#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {

DeviceReach reachOf(const TestClass& testClass, const NameForm& nameForm, Revision& revision,
                    const std::stop_token& stop)
{
    const auto device = nameForm.deviceInName();
    const Facts facts{{fact::device, device}};
    DeviceReach reach;
    Truth omitted = Truth::No;
    for (const SkipSite& site : testClass.sites) {
        // Every call has a site of the first kind, for the devices that must be allowed.
        const bool isCall = site.kind.is(SiteTrait::DefaultLimit);
        if (!site.kind.is(SiteTrait::LimitsDevices))
            continue;
        omitted = std::max(omitted, site.gate.condition.evaluate(facts));
        if (auto& places = isCall ? reach.calls : reach.limits;
            std::ranges::count(places, site.location) == 0)
            places.push_back(site.location);
    }
    if (!reach.calls.empty() && omitted != Truth::Unknown)
        reach.generated = omitted == Truth::Yes ? Truth::No : Truth::Yes;
    if (const SourceFile& file = *testClass.module->file; reach.calls.empty() && file.inRepository)
        reach.calls = revision.normalizer().callsGiven(file.path, testClass.name, stop);
    for (const Location& call : reach.calls)
        reach.words += revision.normalizer().of(call, stop).words;
    reach.mentions = mentionsOf(device, reach.words);
    if (reach.generated == Truth::Yes && isConditional(reach.words))
        reach.generated = Truth::Unknown;
    return reach;
}

std::vector<FindingSource> findingSourcesOf(const DeviceReach& reach, Revision& revision,
                                            bool atBase, const std::stop_token& stop)
{
    std::vector<FindingSource> findingSources;
    for (const Location& limit : reach.limits) {
        for (const Location& value : revision.normalizer().of(limit, stop).variables)
            findingSources.push_back({atBase ? "old devices" : "devices", value, atBase});
    }
    for (const Location& call : reach.calls)
        findingSources.push_back({atBase ? "old instantiation" : "instantiation", call, atBase});
    return findingSources;
}

NameForm deviceNameFormOf(const Matrix& matrix, CellAddress at)
{
    NameForm nameForm = *matrix.nameForm(at);
    if (nameForm.device.empty())
        nameForm.device = deviceOf(backendOf(matrix.columns()[at.column].name));
    return nameForm;
}

} // namespace crosshatch
