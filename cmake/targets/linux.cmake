# A target's file defines Lib::NAME for each library of CMakeLists.txt, and says what its platform layers are made of:
#   RIPOSTE_PLATFORM_FILES      a pattern for the files, under common/platform and client/platform, that it compiles
#   RIPOSTE_PLATFORM_LIBRARIES  what those of common/platform need
#   RIPOSTE_WINDOW_LIBRARIES    what those of client/platform need
#   RIPOSTE_SERVER              whether it builds riposte-server
#   RIPOSTE_HOSTING             whether the game can host a room
set(RIPOSTE_PLATFORM_FILES "(posix|native)/.*")
set(RIPOSTE_PLATFORM_LIBRARIES Threads::Threads Lib::libevent Lib::md Lib::sodium Lib::tls wslay)
set(RIPOSTE_WINDOW_LIBRARIES PkgConfig::sdl_drawing PkgConfig::alsa Lib::miniupnpc natpmp)
set(RIPOSTE_SERVER ON)
set(RIPOSTE_HOSTING ON)

# The rules are small functions in many files. With tests, each of their programs would compile the whole game again.
if(NOT RIPOSTE_TESTS)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

function(packaged_library name)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${ARGN})
  add_library(Lib::${name} ALIAS PkgConfig::${name})
endfunction()

packaged_library(expat expat)
packaged_library(jansson jansson)
packaged_library(libevent libevent_extra libevent_core)
packaged_library(md libmd)
packaged_library(minizip minizip)
pkg_search_module(msgpack REQUIRED IMPORTED_TARGET GLOBAL msgpack-c msgpack)
add_library(Lib::msgpack ALIAS PkgConfig::msgpack)
packaged_library(sodium libsodium)
packaged_library(spng spng)
packaged_library(sqlite sqlite3)
packaged_library(tls openssl)
packaged_library(utf8proc libutf8proc)
packaged_library(zlib zlib)
packaged_library(zstd libzstd)

if(RIPOSTE_CLIENT)
  pkg_check_modules(alsa REQUIRED IMPORTED_TARGET alsa)
  packaged_library(sdl sdl2)
  pkg_check_modules(sdl_drawing REQUIRED IMPORTED_TARGET SDL2_image SDL2_ttf fontconfig harfbuzz librsvg-2.0)
  packaged_library(fribidi fribidi)
  packaged_library(miniupnpc miniupnpc)
  packaged_library(qrencode libqrencode)
endif()
if(RIPOSTE_TESTS)
  packaged_library(cmocka cmocka)
endif()
