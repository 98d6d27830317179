# The readers of art, sound and music files lie beside the code that uses what they read, but need no SDL. They are a
# library of their own, so that `riposte-server check` runs the very code that the game does.
set(view ${PROJECT_SOURCE_DIR}/client/view)
set(audio ${PROJECT_SOURCE_DIR}/client/audio)
file(GLOB RIPOSTE_READER_SOURCES CONFIGURE_DEPENDS ${view}/art/*.c ${view}/svg/*.c)
list(FILTER RIPOSTE_READER_SOURCES EXCLUDE REGEX "/(art_loader|icon_set|png_images|svg)\\.c$")
list(APPEND RIPOSTE_READER_SOURCES ${view}/paint/atlas_layout.c ${view}/stage/props.c ${audio}/sound.c ${audio}/piece.c)

set(include_root ${PROJECT_BINARY_DIR}/layers/asset_readers)
file(MAKE_DIRECTORY ${include_root})
file(CREATE_LINK ${view} ${include_root}/view SYMBOLIC)
file(CREATE_LINK ${audio} ${include_root}/audio SYMBOLIC)
add_library(asset_readers STATIC ${RIPOSTE_READER_SOURCES})
target_include_directories(asset_readers PUBLIC ${include_root})
target_link_libraries(asset_readers PUBLIC content)
target_compile_options(asset_readers PRIVATE ${RIPOSTE_STRICT_WARNINGS})

# A server may be installed without the built-in pictures, and `check` must still know which names are theirs.
set(art ${PROJECT_SOURCE_DIR}/assets/art)
file(GLOB_RECURSE pictures CONFIGURE_DEPENDS RELATIVE ${art} ${art}/*.svg ${art}/*.png)
list(TRANSFORM pictures REPLACE "(.*)\\....$" "\"\\1\",\n")
list(JOIN pictures "" pictures)
file(CONFIGURE OUTPUT ${include_root}/built_in_pictures.inc CONTENT "${pictures}")
