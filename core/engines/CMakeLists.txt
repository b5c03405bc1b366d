pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3f fftw3 fftw3l)

ffti_add_library(ffti_engines .)
target_link_libraries(ffti_engines PUBLIC ffti_numerics PRIVATE fftw3f_threads fftw3_threads fftw3l_threads PkgConfig::FFTW)
