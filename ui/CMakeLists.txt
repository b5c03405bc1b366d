find_package(ZLIB REQUIRED)

# Figures need no widgets, and may be drawn on any thread.
ffti_add_library(ffti_figures figure plots)
target_link_libraries(ffti_figures PUBLIC ffti_teaching Qt6::Gui PRIVATE Qt6::Svg ZLIB::ZLIB)

ffti_add_library(ffti_ui window panels views files tools lessons export)
set_target_properties(ffti_ui PROPERTIES AUTOMOC ON)
target_link_libraries(ffti_ui PUBLIC ffti_figures ffti_tools Qt6::Widgets)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE lesson_files CONFIGURE_DEPENDS ${resources}/lessons/* ${resources}/recordings/*.npy)
qt_add_resources(ffti_ui lessons PREFIX / BASE ${resources} FILES ${lesson_files})
