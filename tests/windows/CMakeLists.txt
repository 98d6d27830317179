# The target windows_tests builds the cmocka programs that run under Wine: this folder's *_check.c, and every test of the
# listed folders that makes no POSIX call and starts no program.
riposte_debian_sources(cmocka)
portable_library(cmocka cmocka FILES src/cmocka.c INCLUDES include
                 DEFINES HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_GCC_THREAD_LOCAL_STORAGE)

set(tests_dir ${PROJECT_SOURCE_DIR}/tests)
set(needs_posix "<(arpa/.*|dirent|fcntl|glob|netinet/.*|poll|pthread|signal|sys/.*|unistd)\\.h>|strndup|memmem")
string(APPEND needs_posix "|support/(display|key_order|process|venue)")
function(keep_portable list)
  foreach(source ${${list}})
    string(REGEX REPLACE "\\.c$" ".h" header ${source})
    file(GLOB files ${source} ${header})
    foreach(file ${files})
      file(STRINGS ${file} found REGEX ${needs_posix})
      if(found)
        list(REMOVE_ITEM ${list} ${source})
      endif()
    endforeach()
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS ${tests_dir}/support/*.c)
keep_portable(support_sources)
add_library(test_support STATIC posix_extras.c ${support_sources} ${PROJECT_SOURCE_DIR}/server/ops/check_kinds.c)
target_include_directories(test_support PUBLIC ${tests_dir} PRIVATE ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(test_support PUBLIC qa Lib::cmocka)
target_compile_options(test_support PUBLIC -O0 -Wno-missing-field-initializers -Wno-format
                       -include ${CMAKE_CURRENT_SOURCE_DIR}/posix_extras.h)
target_compile_definitions(test_support PUBLIC TESTS_DIR="Z:${tests_dir}")

file(GLOB test_sources CONFIGURE_DEPENDS ${tests_dir}/common/*/*_test.c ${tests_dir}/server/*_test.c
     ${tests_dir}/client/bot/*_test.c ${tests_dir}/client/qa/*_test.c ${tests_dir}/client/sync/*_test.c)
# rewind_test needs link options of its own, password_file_test an empty variable, which Windows cannot hold, and
# return_path_test a choice of source address, which has no effect under Wine 8. hand_drawn_test loads so many maps that
# it takes minutes there.
list(FILTER test_sources EXCLUDE REGEX "/(rewind|password_file|return_path|hand_drawn)_test.c$")
keep_portable(test_sources)
file(GLOB checks CONFIGURE_DEPENDS *_check.c)

enable_testing()
add_custom_target(windows_tests)
foreach(source ${test_sources} ${checks})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  windows_program(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(windows_tests ${name})
  add_test(NAME ${name} COMMAND wine $<TARGET_FILE:${name}>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()
target_link_libraries(window_check PRIVATE view)
