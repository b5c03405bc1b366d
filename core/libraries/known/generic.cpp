#include "core/libraries/fft_library.h"

namespace ffti::libraries::generic {

/// It has no code, so all its fixes are in plain words.
FftLibrary library() {
    return {.id = std::string(genericLibrary), .title = "any library"};
}

} // namespace ffti::libraries::generic
