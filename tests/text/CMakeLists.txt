ffti_add_tests(ffti_io)
