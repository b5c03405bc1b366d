ffti_add_tests(ffti_ui)
add_dependencies(tool_windows_test fft-inspector)
