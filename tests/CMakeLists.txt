# Every NAME_test.c is one cmocka program, built as the target NAME_test.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC qa ops Lib::cmocka)
# Tables in tests name only the members that matter.
target_compile_options(test_support PUBLIC -Wno-missing-field-initializers)
target_compile_definitions(test_support PUBLIC TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
                                               PROGRAMS_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  set(window_layers "")
  if(source MATCHES "^client/(input|view|audio|scenes|hosting)/|^end_to_end/window")
    if(NOT RIPOSTE_CLIENT)
      continue()
    endif()
    set(window_layers scenes)
  endif()
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support ${window_layers})
  if(name STREQUAL rewind_test)
    # It stands between step_player and its callers, to watch both sides and to break the rewind.
    target_link_options(${name} PRIVATE -Wl,--wrap=step_player)
  elseif(name STREQUAL udp_test)
    target_link_options(${name} PRIVATE LINKER:--wrap=setsockopt)
  elseif(name STREQUAL window_timing_test)
    # It stands in for the display's refresh, and watches each tick's command.
    target_link_options(${name} PRIVATE LINKER:--wrap=shell_draw,--wrap=window_refresh_period,--wrap=controller_controls)
    target_link_libraries(${name} PRIVATE X11 Xtst)
  elseif(name STREQUAL layout_test)
    # It notes where text goes, and fills no pixels.
    target_link_options(${name} PRIVATE
                        LINKER:--wrap=canvas_text,--wrap=view_draw,--wrap=view_draw_backdrop,--wrap=SDL_RenderGeometry)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

if(RIPOSTE_CLIENT)
  add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/installed.sh ${PROJECT_SOURCE_DIR})
  set_tests_properties(installed PROPERTIES COST 1000 TIMEOUT 800 LABELS long) # The longest starts first.
  set_tests_properties(couch_camera_test window_tour_test PROPERTIES LABELS long)
endif()

add_test(NAME determinism COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/determinism.sh)
set_tests_properties(determinism PROPERTIES COST 900 TIMEOUT 900 LABELS long)
add_test(NAME pinned_hashes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/determinism.sh --check $<TARGET_FILE:riposte-bot>)
add_test(NAME structure COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/structure.sh)
