# Libraries that are compiled here, from their packaged source: ENet, because it runs over our own socket layer, and
# Chipmunk2D, because its arithmetic must follow our floating-point flags.
set(RIPOSTE_SOURCES ${PROJECT_SOURCE_DIR}/build/sources CACHE PATH "Where the sources of libraries are unpacked")

# Unpacks Debian 12's source package into RIPOSTE_SOURCES. Other systems get the upstream release by its checksum.
function(riposte_source package url sha256)
  set(folder ${RIPOSTE_SOURCES}/${package})
  if(NOT EXISTS ${folder})
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-source ${RIPOSTE_SOURCES} ${package})
  endif()
  if(NOT EXISTS ${folder})
    message(STATUS "Downloading ${url}")
    file(DOWNLOAD ${url} ${folder}.tar.gz EXPECTED_HASH SHA256=${sha256})
    file(ARCHIVE_EXTRACT INPUT ${folder}.tar.gz DESTINATION ${folder}.upstream)
    file(GLOB unpacked ${folder}.upstream/*)
    file(RENAME ${unpacked} ${folder})
  endif()
endfunction()

# riposte_library(NAME FOLDER pattern...) compiles the matching files. Their warnings are not ours to mend.
function(riposte_library name folder)
  list(TRANSFORM ARGN PREPEND ${RIPOSTE_SOURCES}/${folder}/)
  file(GLOB sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/cpHastySpace.c$") # It needs threads.
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${RIPOSTE_SOURCES}/${folder}/include)
  target_compile_options(${name} PRIVATE -w -O2 -fno-sanitize=undefined)
  set_target_properties(${name} PROPERTIES C_EXTENSIONS ON)
endfunction()

riposte_source(enet http://enet.bespin.org/download/enet-1.3.17.tar.gz
               a38f0f194555d558533b8b15c0c478e946310022d0ec7b34334e19e4574dcedc)
riposte_library(enet enet callbacks.c host.c list.c packet.c peer.c protocol.c)

riposte_source(chipmunk https://github.com/slembcke/Chipmunk2D/archive/Chipmunk-7.0.3.tar.gz
               1e6f093812d6130e45bdf4cb80280cb3c93d1e1833d8cf989d554d7963b7899a)
riposte_library(chipmunk chipmunk src/*.c)
target_compile_definitions(chipmunk PRIVATE NDEBUG)
target_link_libraries(chipmunk PUBLIC m)
