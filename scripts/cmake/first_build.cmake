# Shortens the first build, which a user waits for before anything is seen.

# The first target compiles the headers, and the others reuse them, so those must have its flags and definitions.
function(ffti_precompile headers first)
  list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${first} PRIVATE ${headers})
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM ${first})
  endforeach()
endfunction()

set(standard_headers algorithm cmath complex filesystem functional map memory mutex numeric optional span stop_token
                     variant vector fmt/format.h fmt/ranges.h)
set(qt_core_headers ${standard_headers} QJsonArray QJsonObject QObject)
set(widget_headers ${qt_core_headers} QApplication QBoxLayout QComboBox QDialog QLabel QMenu QPushButton)

# These only lay out controls and read options, so the optimiser's time would buy nothing.
set(interface_targets widgets views panels files export tools lessons window)
list(TRANSFORM interface_targets PREPEND ffti_ui_)
list(APPEND interface_targets fft-inspector)
foreach(target IN LISTS interface_targets)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endforeach()

# Without unity builds, each file is compiled as it stands, which shows a missing include and lets ccache work.
if(FFTI_UNITY)
  # Programs get -fPIE, under which the compiler refuses the headers that a library has compiled.
  target_compile_options(fft-inspector PRIVATE -fPIC)
  target_compile_options(fft-inspector-reader PRIVATE -fPIC)
  ffti_precompile("${standard_headers}" ffti_numerics ffti_io ffti_engines ffti_libraries ffti_diagnosis ffti_tools
                  ffti_verify ffti_teaching)
  ffti_precompile("${qt_core_headers}" ffti_experiment fft-inspector-reader ffti_ui_figure ffti_ui_plots ffti_ui_session)
  ffti_precompile("${widget_headers}" ${interface_targets})
endif()
