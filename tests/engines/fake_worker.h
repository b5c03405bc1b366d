#pragma once

namespace ffti::test {

/// The fake worker gives its input back as the output, unless the input's first float asks for one of these.
enum class Misdeed {
    None,
    Dawdle,
    Crash,
    Exit,
    Hang,
    Fault,
    ShortPacket,
    LongPacket,
    WrongMark,
    WrongCommand,
    UnknownOutcome,
    EndlessText,
    TimeIsNaN,
};

/// It has no GPU memory for a job of this length.
inline constexpr long long lengthThatDoesNotFit = 666;

} // namespace ffti::test
