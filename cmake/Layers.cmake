# riposte_layer(FOLDER USES target... [PROGRAM name] [WITHOUT subfolder] [TARGET name])
#
# Makes a library named after the folder, or TARGET. Each layer's headers sit behind an include root of their own,
# so including a layer that is not among USES fails the build. PROGRAM builds the folder's main.c.
# WITHOUT names a subfolder that is a layer of its own.
function(riposte_layer folder)
  cmake_parse_arguments(LAYER "" "PROGRAM;WITHOUT;TARGET" USES ${ARGN})
  get_filename_component(prefix ${folder} NAME)
  set(name ${prefix})
  if(LAYER_TARGET)
    set(name ${LAYER_TARGET})
  endif()
  set(source_dir ${PROJECT_SOURCE_DIR}/${folder})
  set(include_root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${source_dir} ${include_root}/${prefix} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${source_dir}/*.c)
  list(REMOVE_ITEM sources ${source_dir}/main.c)
  if(LAYER_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "/${folder}/${LAYER_WITHOUT}/[^/]*$")
  endif()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${include_root})
  target_link_libraries(${name} PUBLIC ${LAYER_USES})
  target_compile_options(${name} PRIVATE ${RIPOSTE_STRICT_WARNINGS})

  if(LAYER_PROGRAM)
    add_executable(${LAYER_PROGRAM} ${source_dir}/main.c)
    target_link_libraries(${LAYER_PROGRAM} PRIVATE ${name})
    target_compile_options(${LAYER_PROGRAM} PRIVATE ${RIPOSTE_STRICT_WARNINGS})
  endif()
endfunction()
