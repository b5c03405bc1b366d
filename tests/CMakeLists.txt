find_package(Qt6 REQUIRED COMPONENTS Test)
# Only tests and the benchmark use it, where it is present.
find_package(CUDAToolkit QUIET)

ffti_add_library(ffti_test_support support)
target_link_libraries(ffti_test_support PUBLIC ffti_numerics Qt6::Test)
target_compile_definitions(ffti_test_support PRIVATE FFTI_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                     FFTI_C_COMPILER="${CMAKE_C_COMPILER}")

# Each NAME_test.cpp under the calling folder becomes the program and test NAME_test, linked with the given libraries.
function(ffti_add_tests)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE ffti_test_support ${ARGN})
    add_dependencies(${name} fft-inspector-reader)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 900)
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  get_filename_component(folder ${folder} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
