#include "core/libraries/code/matlab_code.h"

namespace ffti::libraries::matlab {

FftLibrary library() {
    return matlabLike("matlab", "MATLAB");
}

} // namespace ffti::libraries::matlab
