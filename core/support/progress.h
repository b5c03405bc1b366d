#pragma once

#include "core/support/error.h"

#include <functional>
#include <string>

namespace ffti {

/// How long work tells where it is, and learns that it should stop.
struct Progress {
    std::stop_token stop;
    std::function<void(double fraction, const std::string& stage)> listener;

    /// Throws Cancelled once a stop has been requested.
    void report(double fraction, const std::string& stage) const {
        throwIfStopped(stop);
        if (listener)
            listener(fraction, stage);
    }
};

} // namespace ffti
