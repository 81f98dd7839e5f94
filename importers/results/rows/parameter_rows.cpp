#include "importers/results/rows/parameter_rows.h"

#include "models/domain/text.h"

namespace crosshatch {

void setDeviceParameter(Attempt& attempt, const DeviceParameter& parameter, TestCatalog& catalog,
                        NameFormTable& nameForms)
{
    if (nameForms[attempt.nameForm].parameter == parameter)
        return;
    NameForm nameForm = nameForms[attempt.nameForm];
    const auto name = nameForm.nameWithDevice(catalog.name(attempt.test));
    nameForm.parameter = parameter;
    attempt.test = catalog.intern(catalog.groupOf(attempt.test), parameter.takenFrom(name));
    attempt.nameForm = nameForms.intern(nameForm);
}

void findDeviceParameters(std::span<Attempt> attempts, const BackendValues& backends,
                          TestCatalog& catalog, NameFormTable& nameForms)
{
    for (Attempt& attempt : attempts) {
        const NameForm& nameForm = nameForms[attempt.nameForm];
        if (!nameForm.device.empty())
            continue;
        // Only the recorder can have told a device that the name does not spell.
        const auto name = nameForm.nameWithDevice(catalog.name(attempt.test));
        const std::string& device = nameForm.parameter.device;
        const auto recorded = containsCaseBlind(name, device) ? std::string() : device;
        setDeviceParameter(attempt, findDeviceParameter(name, backends, recorded), catalog,
                           nameForms);
    }
}

} // namespace crosshatch
