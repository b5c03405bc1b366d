#pragma once

#include "core/diagnosis/model/program.h"

#include <map>

namespace ffti::causes {

/// Lists chains of the mistakes that causes offer. A chain's penalty is the sum of its links' rarities, plus one for
/// each link out of the usual order. The longer the chain, the lower it must be.
class Chains {
public:
    /// Return false to stop.
    using ProgramVisitor = std::function<bool(const Program& program, int penalty)>;
    /// `steps` are the program's own output steps, then those of the links.
    using TailVisitor = std::function<bool(const Links& links, const Steps& steps, const Form& form)>;

    /// Adds `count` mistakes on the input side.
    bool forEachProgram(const Program& start, Index count, int mostPenalty, const ProgramVisitor& visit,
                        int penalty = 0);
    /// Adds `count` mistakes on the output side.
    bool forEachTail(const Program& program, Index count, int mostPenalty, const TailVisitor& visit);

    /// How many links were made so far.
    Index linksMade() const { return linksMade_; }

private:
    struct Node;
    struct Entry {
        LinkPointer link;
        /// What may follow it on the output side.
        Node* next = nullptr;
    };
    struct Node {
        Setting setting;
        std::vector<Entry> entries;
    };
    struct Walk;

    Node& nodeFor(const Setting& setting);
    bool walk(Walk& state, Node& node, Index count, int mostPenalty);

    std::map<std::vector<Index>, Node> nodes_;
    Index linksMade_ = 0;
};

} // namespace ffti::causes
