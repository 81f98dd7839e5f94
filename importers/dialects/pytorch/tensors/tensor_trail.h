#pragma once

#include "importers/dialects/pytorch/tensors/tensor_groups.h"
#include "models/suite/failure_wording.h"

namespace crosshatch {

/// Follows tensors through the statements of a test, its set-up and the helpers that they call.
class TensorTrail {
public:
    /// The classes whose methods `self` has, nearest first.
    explicit TensorTrail(std::vector<python::Expr> classes) : m_classes(std::move(classes)) {}

    /// Empty if none of the classes has it.
    python::Expr method(std::string_view name) const;
    void run(const python::Expr& function, PlacelessTensor::Home home);
    /// What it gives is then known by its name, and shared with other tests.
    void runFixture(const python::Expr& function);
    std::vector<PlacelessTensor> misplaced() const { return m_groups.misplaced(); }

private:
    using Id = TensorGroups::Id;
    using Variables = std::map<std::string, Id, std::less<>>;

    Id valueOf(const python::Expr& code);
    Id joinedValueOf(const python::Expr& code);
    Id read(const python::Expr& variable);
    void assign(const python::Expr& target, const python::Expr& source);
    void bind(const python::Expr& target, Id value);
    Id define(const python::Expr& definition);
    Id resultOf(const python::Expr& code);
    Id create(const python::Expr& code, const python::Call& call, PlacelessTensor::Kind kind);
    Id callHelper(const python::Expr& code, const python::Call& call, const python::Expr& function,
                  bool isMethod);
    Id joinArguments(const python::Expr& call, std::string_view function);

    std::vector<python::Expr> m_classes;
    TensorGroups m_groups;
    Variables m_locals;
    /// Attributes of `self` by their name after a dot, and top-level variables.
    Variables m_shared;
    /// What the function that is being read returns.
    Id m_returned;
    PlacelessTensor::Home m_home = PlacelessTensor::Home::Test;
    std::vector<PlacelessTensor::Step> m_steps;
    /// Under `with torch.device(…)`, or in the arguments of what moves all that it is given.
    bool m_isPlaced = false;
    bool m_isInModuleClass = false;
};

/// Runs a trail through each test that it is asked about.
PlacelessTensorFinder placelessTorchTensors(SourceTrees trees);

} // namespace crosshatch
