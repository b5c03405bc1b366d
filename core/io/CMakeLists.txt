pkg_check_modules(FILE_FORMATS REQUIRED IMPORTED_TARGET matio libzip sndfile)

ffti_add_library(ffti_io . text)
target_link_libraries(ffti_io PUBLIC ffti_numerics PRIVATE Qt6::Core PkgConfig::FILE_FORMATS)
file(RELATIVE_PATH reader_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/fft-inspector)
set_source_files_properties(isolated.cpp PROPERTIES COMPILE_DEFINITIONS FFTI_READER_FOLDER="${reader_folder}")
