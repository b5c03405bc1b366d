ffti_add_tests(ffti_window_driver Qt6::Svg)
add_dependencies(export_command_test fft-inspector)
