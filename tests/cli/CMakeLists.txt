ffti_add_tests(ffti_io)
foreach(test command_line_test stored_cases_test verdicts_test verify_test)
  add_dependencies(${test} fft-inspector)
endforeach()
