pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3f fftw3 fftw3l)
find_package(CUDAToolkit QUIET GLOBAL)
add_subdirectory(cufft_worker)

# Each file in known/ defines ffti::known_engines::NAME::type(), and the list of them is written from the file names.
file(GLOB engineFiles CONFIGURE_DEPENDS known/*.cpp)
foreach(file IN LISTS engineFiles)
  get_filename_component(name ${file} NAME_WE)
  string(APPEND ENGINE_DECLARATIONS "namespace ${name} { EngineType type(); }\n")
  string(APPEND ENGINE_CALLS "known_engines::${name}::type(), ")
endforeach()
configure_file(engine_types.cpp.in engine_types.cpp @ONLY)

ffti_add_library(ffti_engines . known)
target_sources(ffti_engines PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/engine_types.cpp)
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
