ffti_add_library(ffti_window_driver driver)
target_link_libraries(ffti_window_driver PUBLIC ffti_ui_window ffti_test_support)

ffti_add_tests(ffti_window_driver Qt6::Svg)
target_compile_definitions(layers_test PRIVATE FFTI_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
foreach(test export_command_test own_code_test tool_windows_test)
  add_dependencies(${test} fft-inspector)
endforeach()
