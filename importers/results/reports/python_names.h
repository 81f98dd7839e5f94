#pragma once

#include <string>
#include <string_view>

namespace crosshatch {

struct PythonClass {
    std::string file;
    std::string name;

    bool operator==(const PythonClass&) const = default;
};

/// The collected file and the bare class, from a Python runner's `classname` and `file`.
PythonClass splitPythonClassName(std::string_view className, std::string_view file);

bool isTestModule(std::string_view name);

/// "test/nn/test_x.py" for "test.nn.test_x".
std::string moduleFile(std::string_view dottedModule);

/// pytest splits a node id at its first bracket, so a generated class such as "TestPad_{by=[1]}"
/// ends up in front of the name. The length of that class, or zero.
std::size_t classLengthInName(std::string_view name);

struct UnittestName {
    std::string_view className;
    std::string_view name;
};

/// Undoes unittest's descriptions: "test_x (i=1)" is a part of test_x, and "setUpClass (m.C)"
/// belongs to m.C.
UnittestName splitUnittestName(std::string_view className, std::string_view description);

} // namespace crosshatch
