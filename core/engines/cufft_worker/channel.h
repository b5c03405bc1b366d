// SPDX-License-Identifier: MIT
#pragma once

#include "protocol.h"

#include <memory>
#include <optional>
#include <string_view>

// The worker's end of the conversation. It knows nothing of CUDA.
namespace ffti::worker {

struct Received {
    Request request;
    /// For Attach: the segment, mapped for as long as this is held.
    std::shared_ptr<std::byte> memory;
};

/// Stays awake for a moment, or until a request comes. Waking up would take as long as uploading a chunk.
void watchForRequest();

/// The next request, or nothing once the program has gone or has sent something that isn't one.
std::optional<Received> receive();

void send(Reply reply, std::string_view text = {});

/// Ends this process soon after the program's end of the socket closes, whatever it is busy with.
/// PR_SET_PDEATHSIG can't do that: it fires when the thread that started the worker ends.
void exitWithProgram();

} // namespace ffti::worker
