pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3f fftw3 fftw3l)
find_package(CUDAToolkit QUIET GLOBAL)
add_subdirectory(cufft_worker)

ffti_add_library(ffti_engines .)
target_link_libraries(ffti_engines PUBLIC ffti_numerics PRIVATE fftw3f_threads fftw3_threads fftw3l_threads PkgConfig::FFTW)

if(TARGET fft-inspector-cufft)
  message(STATUS "Building the cuFFT worker for CUDA ${CUDAToolkit_VERSION}")
  add_dependencies(ffti_engines fft-inspector-cufft)
  set(has_worker true)
else()
  message(STATUS "No CUDA toolkit was found: building without the cuFFT worker")
  set(has_worker false)
endif()
file(RELATIVE_PATH worker_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/fft-inspector)
set_source_files_properties(worker_process.cpp PROPERTIES COMPILE_DEFINITIONS
                            "FFTI_HAS_WORKER=${has_worker};FFTI_WORKER_FOLDER=\"${worker_folder}\"")
