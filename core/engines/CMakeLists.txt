pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3f fftw3 fftw3l)
add_subdirectory(cufft_worker)
add_subdirectory(routine_host)

# Each file in known/ defines ffti::known_engines::NAME::type(), and the list of them is written from the file names.
file(GLOB engineFiles CONFIGURE_DEPENDS known/*.cpp)
foreach(file IN LISTS engineFiles)
  get_filename_component(name ${file} NAME_WE)
  string(APPEND ENGINE_DECLARATIONS "namespace ${name} { EngineType type(); }\n")
  string(APPEND ENGINE_CALLS "known_engines::${name}::type(), ")
endforeach()
configure_file(engine_types.cpp.in engine_types.cpp @ONLY)

set(python_host ${PROJECT_SOURCE_DIR}/app/python/fft_inspector/_host.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${python_host})
file(READ ${python_host} PYTHON_HOST_TEXT)
configure_file(python_host.h.in python_host.h @ONLY)

ffti_add_library(ffti_engines . known outside)
target_include_directories(ffti_engines PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(ffti_engines fft-inspector-cufft fft-inspector-routine)
target_sources(ffti_engines PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/engine_types.cpp)
target_link_libraries(ffti_engines PUBLIC ffti_numerics
                                   PRIVATE ffti_io Qt6::Core fftw3f_threads fftw3_threads fftw3l_threads PkgConfig::FFTW)

file(RELATIVE_PATH helper_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/fft-inspector)
target_compile_definitions(ffti_engines PRIVATE FFTI_HELPER_FOLDER="${helper_folder}" FFTI_VERSION="${PROJECT_VERSION}")
