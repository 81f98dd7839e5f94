#pragma once

#include "app/usecases/pull/pull_runs.h"

namespace crosshatch {

namespace remote {
struct Endpoint;
}

/// From the environment, else the public service's. ClickHouse has no default.
std::string serviceUrl(PullService service);

/// The variable that a token or password is read from, for telling the user.
std::string_view secretVariable(PullService service);

/// With the credentials that the environment holds for that service, and for no other.
remote::Endpoint endpointOf(PullService service, const std::string& url);

} // namespace crosshatch
