/* A level's own pictures, behind the fighters and in front of them. */
#pragma once

#include "sync/frame.h"
#include "view/stage/props.h"

/* For ground_draw: the level with only those of its solids that the map's pictures do not show. */
Level props_bare_ground(const Props *props, const Level *level);

/* The map's layers come first. A decoration is stretched over its box; one placed as a point keeps its size, with its
 * pivot there. */
void props_draw_decorations(Canvas *canvas, const Props *props, const Frame *frame, Box view, bool in_front);
