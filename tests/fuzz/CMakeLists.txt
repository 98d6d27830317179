# Only the fuzz preset can link this. The others list it so that clang-tidy knows its flags.
file(GLOB sources CONFIGURE_DEPENDS *.c)

add_executable(riposte-fuzz ${sources})
target_include_directories(riposte-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/client)
target_compile_definitions(riposte-fuzz PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(riposte-fuzz PRIVATE -Wno-missing-field-initializers)
target_link_libraries(riposte-fuzz PRIVATE qa ops scenes)
set(wrapped link_poll link_dial link_close # puppet.c
            read_player read_kits # content.c
            file_read svg_rasterise # studio.c
            worker_events worker_post worker_reply admin_socket_listen http_serve http_answer backup_write
            reloader_reload evhttp_make_request) # ops.c
list(TRANSFORM wrapped PREPEND -Wl,--wrap=)
target_link_options(riposte-fuzz PRIVATE -fsanitize=fuzzer ${wrapped})
# Making inputs is not what is being explored, and is several times faster unobserved.
set_source_files_properties(mutate.c script.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
