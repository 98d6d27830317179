# Run by `cmake --install`, so that the menu and riposte:// links start the game. For a package, dpkg's triggers do it.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
set(applications "$ENV{DESTDIR}${prefix}/share/applications")

# A desktop's PATH often lacks the prefix. A path that needs quoting is left to PATH, as xdg-open reads no quotes.
if(prefix MATCHES "^[-+./0-9@A-Z_a-z]+$")
  file(READ "${applications}/riposte.desktop" entry)
  string(REPLACE "Exec=riposte " "Exec=${prefix}/bin/riposte " entry "${entry}")
  file(WRITE "${applications}/riposte.desktop" "${entry}")
endif()

if("$ENV{DESTDIR}" STREQUAL "")
  execute_process(COMMAND update-desktop-database "${applications}" RESULT_VARIABLE failure)
  if(failure)
    message(WARNING "riposte:// links need desktop-file-utils: update-desktop-database ${applications}")
  endif()
endif()
