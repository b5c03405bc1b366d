#include "core/libraries/code/matlab_code.h"

namespace ffti::libraries::octave {

FftLibrary library() {
    return matlabLike("octave", "Octave");
}

} // namespace ffti::libraries::octave
