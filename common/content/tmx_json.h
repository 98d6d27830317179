/* Tiled's JSON forms of a map, a tileset and a template, as the elements of their XML forms. */
#pragma once

#include "content/xml.h"

/* Reads JSON or XML, going by its first character, or else by its name. */
XmlBuild tmx_build_either;
