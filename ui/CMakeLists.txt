find_package(ZLIB REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)

# The folder becomes the library ffti_ui_FOLDER, on top of the layers named. layers_test holds its includes to them.
function(ffti_add_layer folder)
  ffti_add_library(ffti_ui_${folder} ${folder})
  set_target_properties(ffti_ui_${folder} PROPERTIES AUTOMOC ON)
  list(TRANSFORM ARGN PREPEND ffti_ui_ OUTPUT_VARIABLE below)
  target_link_libraries(ffti_ui_${folder} PUBLIC ${below})
endfunction()

ffti_add_layer(figure)
ffti_add_layer(plots figure)
ffti_add_layer(session plots)
ffti_add_layer(widgets session)
set(parts views panels files export tools lessons)
foreach(part IN LISTS parts)
  ffti_add_layer(${part} widgets)
endforeach()
ffti_add_layer(window ${parts})

ffti_add_folders(ffti_ui_figure figure/qcp)
target_link_libraries(ffti_ui_figure PUBLIC ffti_io Qt6::Gui
                                     PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg ZLIB::ZLIB)
target_link_libraries(ffti_ui_plots PUBLIC ffti_teaching)
target_link_libraries(ffti_ui_widgets PUBLIC Qt6::Widgets)
target_link_libraries(ffti_ui_tools PUBLIC ffti_verify)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE lesson_files CONFIGURE_DEPENDS ${resources}/lessons/* ${resources}/recordings/*.npy)
qt_add_resources(ffti_ui_lessons lessons PREFIX / BASE ${resources} FILES ${lesson_files})

set(docs ${PROJECT_SOURCE_DIR}/docs)
file(GLOB_RECURSE manual_files CONFIGURE_DEPENDS ${docs}/*.md ${docs}/*.png)
qt_add_resources(ffti_ui_window manual PREFIX /docs BASE ${docs} FILES ${manual_files})
