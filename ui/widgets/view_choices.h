#pragma once

#include "ui/plots/view_state.h"

// The settings of a heatmap, as the View menu and the export dialog both offer them.
namespace ffti {

template <typename Value>
struct ViewChoice {
    /// The object name of its control.
    QString name;
    /// With the menu's mnemonic.
    QString title;
    Value ViewState::*member;
    std::vector<std::pair<QString, Value>> entries;
};

inline ViewChoice<std::optional<ColourMap>> colourMapChoice() {
    return {"ColourMap",
            "Colo&ur map",
            &ViewState::colourMap,
            {{"Colours to suit the data", std::nullopt},
             {"Grey", ColourMap::Grey},
             {"Sequential", ColourMap::Magnitude},
             {"Heat", ColourMap::Error},
             {"Diverging", ColourMap::Signed},
             {"Cyclic", ColourMap::Phase}}};
}

inline ViewChoice<Aspect> aspectChoice() {
    return {"Aspect",
            "&Shape of cells",
            &ViewState::aspect,
            {{"Square, unless a sliver", Aspect::Automatic},
             {"Always square", Aspect::Equal},
             {"Stretched to fill", Aspect::Fill}}};
}

inline ViewChoice<Reduction> reductionChoice() {
    return {"Reduction",
            "Where cells share a pi&xel",
            &ViewState::reduction,
            {{"Peak of the cells", Reduction::Peak}, {"RMS of the cells", Reduction::Rms}}};
}

} // namespace ffti
