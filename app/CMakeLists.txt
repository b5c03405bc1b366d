add_executable(fft-inspector)
ffti_add_folders(fft-inspector . cli commands)
target_compile_definitions(fft-inspector PRIVATE FFTI_VERSION="${PROJECT_VERSION}")
target_link_libraries(fft-inspector PRIVATE ffti_verify ffti_ui_window)

add_subdirectory(reader)
add_dependencies(fft-inspector fft-inspector-reader)
