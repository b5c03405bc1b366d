# The system's Python, since that is the one that Debian's packages of NumPy and pytest serve.
add_test(NAME python_test COMMAND /usr/bin/python3 -B -m pytest -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set(environment FFT_INSPECTOR=$<TARGET_FILE:fft-inspector> PYTHONPATH=${PROJECT_SOURCE_DIR}/app/python)
set_tests_properties(python_test PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
