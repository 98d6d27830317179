#include "core/random.h"
#include "geometry/solids.h"
#include "support/test.h"

#include <stdlib.h>

static float cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }

static float area_of(const Vec *points, int count) {
    float twice = 0;
    for (int at = 0; at < count; at++) { twice += cross(points[at], points[(at + 1) % count]); }
    return twice / 2;
}

/* By counting crossings, which holds for concave polygons too. */
static bool holds(const Vec *points, int count, Vec point) {
    bool inside = false;
    for (int at = 0; at < count; at++) {
        Vec a = points[at];
        Vec b = points[(at + 1) % count];
        inside ^= (a.y > point.y) != (b.y > point.y) && point.x < lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y));
    }
    return inside;
}

static int pieces_holding(const SolidList *list, Vec point) {
    int count = 0;
    for (int at = 0; at < list->count; at++) {
        count += holds(list->items[at].points, list->items[at].point_count, point);
    }
    return count;
}

static void assert_split_exactly(const Vec *points, int count, Random *random) {
    SolidList list = {0};
    assert_true(solids_add_polygon(&list, points, count, false, DRAWING_SLACK));
    float area = 0;
    for (const Solid *piece = list.items; piece < list.items + list.count; piece++) {
        assert_in_range(piece->point_count, 3, SOLID_POINTS_MAX);
        for (int at = 0; at < piece->point_count; at++) {
            Vec next = piece->points[(at + 1) % piece->point_count];
            Vec after = piece->points[(at + 2) % piece->point_count];
            assert_true(cross(vec_sub(next, piece->points[at]), vec_sub(after, next)) > 0);
        }
        area += area_of(piece->points, piece->point_count);
    }
    assert_float_equal(area, fabsf(area_of(points, count)), 0.01F);
    for (int probe = 0; probe < 100; probe++) {
        Vec point = vec((float)random_below(random, 80) / 4 - 9.9871F, (float)random_below(random, 80) / 4 - 9.9413F);
        assert_int_equal(pieces_holding(&list, point), holds(points, count, point));
    }
    free(list.items);
}

TEST(a_star_of_either_winding_splits_into_convex_pieces_that_cover_it_once) {
    Random random = random_stream(2, 0);
    for (int run = 0; run < 200; run++) {
        Vec points[POLYGON_POINTS_MAX];
        int count = 3 + (int)random_below(&random, POLYGON_POINTS_MAX - 2);
        for (int at = 0; at < count; at++) {
            float degrees = (run % 2 ? 360.0F : -360.0F) * (float)at / (float)count;
            Vec point = vec_scale(vec_of_degrees(degrees), random_between(&random, 3, 10));
            points[at] = vec(roundf(point.x * 64) / 64, roundf(point.y * 64) / 64);
        }
        assert_split_exactly(points, count, &random);
    }
}

TEST(a_skyline_with_repeated_and_aligned_points_splits_too) {
    Random random = random_stream(3, 0);
    for (int run = 0; run < 300; run++) {
        Vec points[POLYGON_POINTS_MAX] = {{10, -10}, {-10, -10}};
        int count = 2;
        for (int x = -10; x < 10; x++) {
            float height = (float)random_below(&random, 4);
            points[count++] = vec((float)x, height);
            points[count++] = vec((float)x + 1, height + (float)random_below(&random, 2));
        }
        assert_split_exactly(points, count, &random);
    }
}

TEST(a_convex_polygon_stays_whole) {
    const Vec hexagon[] = {{1, 0}, {2, 0}, {3, 1}, {2, 2}, {1, 2}, {0, 1}};
    SolidList list = {0};
    assert_true(solids_add_polygon(&list, hexagon, 6, true, DRAWING_SLACK));
    assert_true(list.count == 1 && list.items[0].point_count == 6 && list.items[0].one_way);
    free(list.items);
}

TEST(a_polygon_that_crosses_itself_or_has_no_area_is_refused) {
    SolidList list = {0};
    assert_false(solids_add_polygon(&list, (const Vec[]){{0, 0}, {4, 4}, {4, 0}, {0, 2}}, 4, false, DRAWING_SLACK));
    assert_false(solids_add_polygon(&list, (const Vec[]){{0, 0}, {1, 1}, {2, 2}}, 3, false, DRAWING_SLACK));
    assert_false(solids_add_polygon(&list, (const Vec[]){{0, 0}, {1, 1}}, 2, false, DRAWING_SLACK));
    assert_int_equal(list.count, 0);
}

static SolidList merged_block(bool one_way) {
    SolidList list = {0};
    for (int step = 0; step < 60; step++) {
        div_t cell = div(step * 7 % 60, 10);
        Solid tile = solid_box(vec((float)cell.rem, (float)cell.quot), vec((float)cell.rem + 1, (float)cell.quot + 1));
        tile.one_way = one_way;
        solids_add(&list, tile);
    }
    solids_merge(&list);
    return list;
}

TEST(a_block_of_tiles_in_any_order_becomes_one_solid) {
    SolidList list = merged_block(false);
    assert_int_equal(list.count, 1);
    assert_true(area_of(list.items[0].points, 4) == 60);
    free(list.items);
}

TEST(stacked_one_way_tiles_keep_each_top) {
    SolidList list = merged_block(true);
    assert_int_equal(list.count, 6);
    free(list.items);
}

TEST(a_circle_misses_the_corner_that_its_box_would_hit) {
    Box body = body_box(vec(0, 0), vec(1, 2));
    Shape circle = shape_circle(vec(1.3F, 2.8F), 1);
    assert_false(shape_overlaps(circle, body));
    assert_true(shape_overlaps((Shape){SHAPE_BOX, circle.bounds}, body));
    assert_true(shape_overlaps(shape_placed(circle, vec(1.3F, 0), -1), body));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_star_of_either_winding_splits_into_convex_pieces_that_cover_it_once),
        cmocka_unit_test(a_skyline_with_repeated_and_aligned_points_splits_too),
        cmocka_unit_test(a_convex_polygon_stays_whole),
        cmocka_unit_test(a_polygon_that_crosses_itself_or_has_no_area_is_refused),
        cmocka_unit_test(a_block_of_tiles_in_any_order_becomes_one_solid),
        cmocka_unit_test(stacked_one_way_tiles_keep_each_top),
        cmocka_unit_test(a_circle_misses_the_corner_that_its_box_would_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
