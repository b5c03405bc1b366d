#pragma once

#include "core/engines/engine.h"

namespace ffti {

class Routine;

/// One entry of the registry. Each file in known/ defines one.
struct EngineType {
    enum class Nature {
        Plain,     ///< It runs in this process, on any machine.
        Hardware,  ///< It runs in a worker, where the machine has what it needs.
        UsersCode, ///< It runs what the spec's target names.
        Record,    ///< It only stands for an engine that a file tells of.
    };

    std::string id;
    /// Lists show the lower first.
    int place = 0;
    Nature nature = Nature::Plain;
    std::string (*title)(const EngineSpec&) = nullptr;
    /// One of these two is set. Neither starts anything.
    std::unique_ptr<Engine> (*makeEngine)(const EngineSpec&) = nullptr;
    std::unique_ptr<Routine> (*makeRoutine)(const EngineSpec&) = nullptr;
};

/// In the order of their files' names.
const std::vector<EngineType>& allEngineTypes();
/// Throws an Error if there is none.
const EngineType& typeOf(const EngineSpec& spec);

} // namespace ffti
