# Warnings, sanitizers and build speed, for every target.

set(FFTI_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")
option(FFTI_UNITY "Compile each folder as one unit: a quicker first build, but slower rebuilds" ON)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()
find_program(MOLD_PROGRAM mold)
if(MOLD_PROGRAM)
  add_link_options(-fuse-ld=mold)
endif()

# Files with hot loops ask for the vectoriser themselves; -O3 everywhere only slows the build.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                    -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
                    -fopenmp-simd -fno-math-errno -fno-trapping-math)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 reports these inside libstdc++'s own string, variant and optional code.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

if(FFTI_SANITIZE)
  add_compile_options(-fsanitize=${FFTI_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FFTI_SANITIZE})
endif()

# Adds every source under the given folders to the target, so that a new file needs no line here.
# Most of the compiler's time goes on the same headers, so each folder is compiled as one unit. Its files' private
# names must therefore differ.
function(ffti_add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FFTI_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

function(ffti_add_library name)
  add_library(${name} STATIC)
  ffti_add_folders(${name} ${ARGN})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()
