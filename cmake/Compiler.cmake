set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")

# Client and server must compute the same bits, so multiplies and adds are never fused.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Werror)
add_compile_definitions(_DEFAULT_SOURCE SDL_DISABLE_IMMINTRIN_H RIPOSTE_VERSION="${PROJECT_VERSION}")

set(RIPOSTE_STRICT_WARNINGS
    -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wundef -Wvla)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  # GCC 12's vectorizer drops the rounding in a double's way through a float, and then builds disagree.
  add_compile_options($<$<NOT:$<CONFIG:Debug>>:-fno-tree-vectorize>)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    # GCC would copy a PlayerState with `rep movs`, which is slower than the library's memcpy.
    add_compile_options($<$<CONFIG:Release>:-mstringop-strategy=libcall>)
  endif()
  # Text is cut to fit with snprintf on purpose.
  add_compile_options(-Wno-format-truncation)
  list(APPEND RIPOSTE_STRICT_WARNINGS -Wno-format-truncation)
endif()

if(RIPOSTE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()
if(RIPOSTE_FUZZ)
  # Tracing comparisons costs more than it finds, since the mutators know the formats.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=stack-depth,trace-cmp -gline-tables-only)
  # Clang's check also refuses NULL + 0, the end of every empty list. GCC's does not, and stays on in the tests.
  add_compile_options(-fno-sanitize=pointer-overflow)
  add_compile_options(-w) # Warnings are for the other presets to find.
endif()
