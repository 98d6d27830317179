# The libraries that a target without packages of its own compiles from Debian's source packages, as Lib::NAME.
# Their own configure checks are slow under a cross compiler, so the answers are given here: little-endian, with a
# 32-bit int. Only the parts that the game calls are compiled.

# Unpacks Debian 12's source packages into RIPOSTE_SOURCES.
function(riposte_debian_sources)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-source ${RIPOSTE_SOURCES} ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# portable_library(NAME FOLDER FILES pattern... [INCLUDES folder...] [DEFINES definition...])
# Its configured headers go in build/TARGET/configured/NAME.
set(configured ${PROJECT_BINARY_DIR}/configured)
function(portable_library name folder)
  cmake_parse_arguments(LIBRARY "" "" "FILES;INCLUDES;DEFINES" ${ARGN})
  riposte_library(${name} ${folder} ${LIBRARY_FILES})
  list(TRANSFORM LIBRARY_INCLUDES PREPEND ${RIPOSTE_SOURCES}/${folder}/)
  target_include_directories(${name} SYSTEM PUBLIC ${configured}/${name} ${LIBRARY_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${LIBRARY_DEFINES})
  add_library(Lib::${name} ALIAS ${name})
endfunction()

riposte_debian_sources(expat fribidi jansson libsodium libspng libzstd msgpack-c qrencode.orig utf8proc zlib)

file(CONFIGURE OUTPUT ${configured}/expat/expat_config.h CONTENT "")
portable_library(expat expat/expat/lib FILES xmlparse.c xmlrole.c xmltok.c INCLUDES .
                 DEFINES BYTEORDER=1234 XML_NS=1 XML_DTD=1 XML_GE=1 XML_CONTEXT_BYTES=1024 $<$<NOT:$<BOOL:${WIN32}>>:XML_DEV_URANDOM>)
target_compile_definitions(expat PUBLIC XML_STATIC)

file(CONFIGURE OUTPUT ${configured}/fribidi/fribidi-config.h CONTENT [[
#define FRIBIDI "fribidi"
#define FRIBIDI_SIZEOF_INT 4
#define FRIBIDI_LIB_STATIC
]])
portable_library(fribidi fribidi/lib INCLUDES . DEFINES HAVE_STRINGIZE HAVE_STDLIB_H HAVE_STRING_H STDC_HEADERS
                 FILES fribidi-bidi.c fribidi-bidi-types.c fribidi-brackets.c fribidi-mirroring.c fribidi-run.c)

set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 0)
set(json_have_atomic_builtins 1)
set(json_have_sync_builtins 1)
configure_file(${RIPOSTE_SOURCES}/jansson/src/jansson_config.h.in ${configured}/jansson/jansson_config.h @ONLY)
file(CONFIGURE OUTPUT ${configured}/jansson/jansson_private_config.h CONTENT "")
portable_library(jansson jansson/src FILES *.c INCLUDES . DEFINES HAVE_STDINT_H HAVE_UNISTD_H)

set(MSGPACK_ENDIAN_BIG_BYTE 0)
set(MSGPACK_ENDIAN_LITTLE_BYTE 1)
foreach(header sysdep.h pack_template.h)
  configure_file(${RIPOSTE_SOURCES}/msgpack-c/cmake/${header}.in ${configured}/msgpack/msgpack/${header} @ONLY)
endforeach()
portable_library(msgpack msgpack-c FILES src/objectc.c src/unpack.c src/zone.c INCLUDES include/msgpack)
target_include_directories(msgpack SYSTEM PUBLIC ${configured}/msgpack/msgpack)

portable_library(qrencode qrencode.orig INCLUDES .
                 DEFINES STATIC_IN_RELEASE=static MAJOR_VERSION=4 MINOR_VERSION=1 MICRO_VERSION=1 VERSION="4.1.1"
                 FILES bitstream.c mask.c mmask.c mqrspec.c qrencode.c qrinput.c qrspec.c rsecc.c split.c)

file(CONFIGURE OUTPUT ${configured}/sodium/sodium/version.h CONTENT "")
portable_library(sodium libsodium/src/libsodium DEFINES CONFIGURED NATIVE_LITTLE_ENDIAN
                 FILES sodium/co*.c sodium/runtime.c sodium/utils.c randombytes/*.c randombytes/sysrandom/*.c
                       crypto_aead/chacha20poly1305/sodium/*.c crypto_auth/hmacsha256/*.c crypto_core/ed25519/*.c
                       crypto_core/ed25519/ref10/*.c crypto_core/salsa/ref/*.c crypto_generichash/*.c
                       crypto_generichash/blake2b/ref/*[a-z].c crypto_hash/sha256/cp/*.c crypto_kx/*.c
                       crypto_onetimeauth/poly1305/*.c crypto_onetimeauth/poly1305/donna/*.c
                       crypto_pwhash/argon2/argon2-core.c crypto_pwhash/argon2/*ref.c crypto_pwhash/argon2/blake2b-long.c
                       crypto_scalarmult/*.c crypto_scalarmult/curve25519/*.c crypto_scalarmult/curve25519/ref10/*.c
                       crypto_scalarmult/ristretto255/ref10/*.c crypto_shorthash/*.c crypto_shorthash/siphash24/ref/*.c
                       crypto_stream/chacha20/*.c crypto_stream/chacha20/ref/*.c crypto_stream/salsa20/*.c
                       crypto_stream/salsa20/ref/*.c crypto_verify/sodium/*.c crypto_hash/sha512/cp/*.c
                       crypto_sign/ed25519/ref10/keypair.c crypto_sign/ed25519/ref10/open.c
                       crypto_sign/ed25519/ref10/sign.c)
target_include_directories(sodium PRIVATE ${RIPOSTE_SOURCES}/libsodium/src/libsodium/include/sodium)
target_compile_definitions(sodium PUBLIC SODIUM_STATIC)

portable_library(utf8proc utf8proc FILES utf8proc.c INCLUDES .)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

portable_library(zlib zlib FILES adler32.c compress.c crc32.c deflate.c inf[flt]*.c trees.c zutil.c INCLUDES .)
portable_library(minizip zlib/contrib/minizip FILES ioapi.c unzip.c zip.c INCLUDES . DEFINES NOCRYPT USE_FILE32API)
target_link_libraries(minizip PUBLIC zlib)
portable_library(spng libspng/spng FILES spng.c INCLUDES . DEFINES SPNG_DISABLE_OPT)
target_compile_definitions(spng PUBLIC SPNG_STATIC)
target_link_libraries(spng PUBLIC zlib)

portable_library(zstd libzstd/lib INCLUDES . DEFINES ZSTD_DISABLE_ASM ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1
                 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_TRACE=0
                 FILES common/e*.c common/fse_decompress.c common/xxhash.c common/zstd_common.c decompress/*.c)
