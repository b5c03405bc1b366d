# Each file in known/ defines ffti::libraries::NAME::library(), and the list of them is written from the file names.
file(GLOB libraryFiles CONFIGURE_DEPENDS known/*.cpp)
foreach(file IN LISTS libraryFiles)
  get_filename_component(name ${file} NAME_WE)
  string(APPEND LIBRARY_DECLARATIONS "namespace ${name} { FftLibrary library(); }\n")
  string(APPEND LIBRARY_CALLS "libraries::${name}::library(), ")
endforeach()
configure_file(registry.cpp.in registry.cpp @ONLY)

ffti_add_library(ffti_libraries . code known)
target_sources(ffti_libraries PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/registry.cpp)
target_link_libraries(ffti_libraries PUBLIC ffti_numerics)
