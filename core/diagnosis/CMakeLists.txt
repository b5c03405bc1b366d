# Each file in causes/ defines ffti::causes::NAME::cause(), and the list of them is written from the file names.
file(GLOB causeFiles CONFIGURE_DEPENDS causes/*.cpp)
foreach(file IN LISTS causeFiles)
  get_filename_component(name ${file} NAME_WE)
  string(APPEND CAUSE_DECLARATIONS "namespace ${name} { Cause cause(); }\n")
  string(APPEND CAUSE_CALLS "${name}::cause(), ")
endforeach()
configure_file(registry.cpp.in registry.cpp @ONLY)

ffti_add_library(ffti_diagnosis . causes fit measure model report search stages twiddle)
target_sources(ffti_diagnosis PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/registry.cpp)
target_link_libraries(ffti_diagnosis PUBLIC ffti_libraries ffti_numerics PRIVATE ffti_engines)
