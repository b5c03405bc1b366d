ffti_add_tests(ffti_io)
add_dependencies(command_line_test fft-inspector)
