/* The page of plots: tables with bars, and inline SVG. */
#include "qa/markup.h"

enum { ATTACKS_SHOWN = 20, PLOT_WIDTH = 840, PLOT_HEIGHT = 120 };

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/><title>riposte-bot</title>\n"
    "<meta name=\"viewport\" content=\"width=device-width\"/><style>\n"
    "body{background:#12122a;color:#e8e8f4;font:15px/1.5 sans-serif;max-width:900px;margin:2em auto;padding:0 1em}\n"
    "h2{margin:1.8em 0 .3em;color:#ffd166}h3{margin:1em 0 .2em;font-size:1em}p,th{color:#a9a9c8}\n"
    "table{width:100%;border-collapse:collapse}th{text-align:left;font-weight:400}\n"
    "td{padding:2px 12px 2px 0;white-space:nowrap}td.bar{width:28%}.number{text-align:right}\n"
    ".bar div{height:12px;background:#4cc9f0}svg{width:100%;background:#1b1b3a}\n"
    "pre{white-space:pre-wrap;background:#1b1b3a;padding:1em}text{fill:#a9a9c8;font-size:12px}\n"
    "</style></head><body><h1>riposte-bot</h1>\n";

static void print_cell(OutputBuffer *out, const char *text) {
    output_text(out, "<td>");
    markup_text(out, text);
    output_text(out, "</td>");
}

static void print_bar(OutputBuffer *out, double value, double most, const char *unit) {
    output_format(out, "<td class=\"number\">%.0f%s</td><td class=\"bar\"><div style=\"width:%.1f%%\"></div></td>",
                  value, unit, most > 0 ? 100 * value / most : 0);
}

static void print_results(OutputBuffer *out, const Report *report) {
    output_text(out, "<h2>Win rate and length</h2><table><tr><th>Level, skill and fighter</th><th>Runs</th>"
                     "<th colspan=\"2\">Won</th><th colspan=\"2\">Mean length</th></tr>\n");
    const Results *results = &report->results;
    double longest = 0;
    for (size_t index = 0; index < results->count; index++) {
        longest = MAX(longest, spread_mean(results->rows[index].seconds));
    }
    for (size_t index = 0; index < results->count; index++) {
        const ResultRow *row = &results->rows[index];
        double runs = (double)row_runs(row);
        output_text(out, "<tr>");
        print_cell(out, row_name(row).text);
        output_format(out, "<td>%.0f</td>", runs);
        print_bar(out, 100 * (double)row->victories / runs, 100, "%");
        print_bar(out, spread_mean(row->seconds), longest, " s");
        output_text(out, "</tr>\n");
    }
    output_text(out, "</table>\n");
}

static void print_damage(OutputBuffer *out, const Report *report) {
    output_text(out, "<h2>Which attacks do the damage</h2><table>\n");
    json_t *left = json_copy(report->damage);
    double most = 0;
    for (int shown = 0; shown < ATTACKS_SHOWN; shown++) {
        const char *name, *worst = NULL;
        const json_t *amount;
        double greatest = 0;
        json_object_foreach(left, name, amount) {
            if (json_number_value(amount) <= greatest) { continue; }
            greatest = json_number_value(amount);
            worst = name;
        }
        if (!worst) { break; }
        most = MAX(most, greatest);
        output_text(out, "<tr>");
        print_cell(out, worst);
        print_bar(out, greatest, most, "");
        output_text(out, "</tr>\n");
        json_object_del(left, worst);
    }
    json_decref(left);
    output_text(out, most > 0 ? "</table>\n" : "</table><p>Nobody was hurt.</p>\n");
}

static void print_map(OutputBuffer *out, const Level *level, const json_t *places) {
    Box bounds = level->bounds;
    output_text(out, "<h3>");
    markup_text(out, level->id.text);
    output_format(out, "</h3><svg viewBox=\"%g %g %g %g\" style=\"max-height:260px\"><g transform=\"scale(1 -1)\">",
                  (double)(bounds.centre.x - bounds.half.x), (double)(-bounds.centre.y - bounds.half.y),
                  (double)(2 * bounds.half.x), (double)(2 * bounds.half.y));
    for (const Solid *solid = level->solids; solid < level->solids + level->solid_count; solid++) {
        output_text(out, "<polygon fill=\"#55558c\" points=\"");
        for (const Vec *point = solid->points; point < solid->points + solid->point_count; point++) {
            output_format(out, "%g,%g ", (double)point->x, (double)point->y);
        }
        output_text(out, "\"/>");
    }
    for (const Mover *mover = level->movers; mover < level->movers + level->mover_count; mover++) {
        Box home = mover->home;
        output_format(out, "<rect fill=\"#3d7a8c\" x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"/>",
                      (double)(home.centre.x - home.half.x), (double)box_bottom(home), (double)(2 * home.half.x),
                      (double)(2 * home.half.y));
    }
    /* Fainter in a crowd, so that the worst places still stand out. */
    double opacity = CLAMP(30.0 / (double)json_array_size(places), 0.04, 0.55);
    size_t index;
    const json_t *place;
    json_array_foreach(places, index, place) {
        output_format(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.2f\" fill=\"#ff5d73\" opacity=\"%.2f\"/>",
                      number_at(place, 0), number_at(place, 1) + 0.5, (double)MAX(bounds.half.x / 100, 0.4F), opacity);
    }
    output_text(out, "</g></svg>\n");
}

static void print_downs(OutputBuffer *out, const Report *report, const Catalog *catalog) {
    output_text(out, "<h2>Where players go down</h2>\n");
    if (json_object_size(report->downs) == 0) { output_text(out, "<p>Nobody went down.</p>\n"); }
    const char *id;
    const json_t *places;
    json_object_foreach(report->downs, id, places) {
        const Content *content = catalog_find(catalog, id);
        if (content) { print_map(out, &content->level, places); }
    }
}

static void print_series(OutputBuffer *out, const char *title, const json_t *samples) {
    size_t index;
    const json_t *sample;
    double last = 1, most = 0;
    json_array_foreach(samples, index, sample) {
        last = MAX(last, number_at(sample, 0));
        most = MAX(most, number_at(sample, 1));
    }
    output_format(out,
                  "<h3>%s</h3><svg viewBox=\"-50 -14 %d %d\"><text x=\"-6\" y=\"4\" text-anchor=\"end\">%.3g</text>"
                  "<text x=\"-6\" y=\"%d\" text-anchor=\"end\">0</text>"
                  "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%.0f s</text>"
                  "<path d=\"M0 0V%dH%d\" fill=\"none\" stroke=\"#55558c\"/>"
                  "<polyline fill=\"none\" stroke=\"#4cc9f0\" stroke-width=\"2\" points=\"",
                  title, PLOT_WIDTH + 60, PLOT_HEIGHT + 36, most, PLOT_HEIGHT + 4, PLOT_WIDTH, PLOT_HEIGHT + 16, last,
                  PLOT_HEIGHT, PLOT_WIDTH);
    json_array_foreach(samples, index, sample) {
        output_format(out, "%.1f,%.1f ", PLOT_WIDTH * number_at(sample, 0) / last,
                      PLOT_HEIGHT * (1 - (most > 0 ? number_at(sample, 1) / most : 0)));
    }
    output_text(out, "\"/></svg>\n");
}

static void print_load(OutputBuffer *out, const Report *report) {
    static const char *const TITLES[SERIES_COUNT] = {"Bots playing",      "Mean round trip, ms",
                                                     "Mean loss, %",      "The server's mean tick, ms",
                                                     "Late ticks so far", "The server's peak memory, MiB"};
    output_text(out, "<h2>Under load</h2>\n");
    for (int series = 0; series < SERIES_COUNT; series++) {
        if (json_array_size(report->series[series])) { print_series(out, TITLES[series], report->series[series]); }
    }
    if (json_array_size(report->series[SERIES_TICK_TIME]) == 0) {
        output_text(
            out,
            "<p><code>join</code> plots round trip and loss here, and with <code>--metrics</code> tick time.</p>\n");
    }
}

static void print_verdict(OutputBuffer *out, const Report *report) {
    output_text(out, report_passed(report) ? "<h2>Passed</h2>\n" : "<h2 style=\"color:#ff5d73\">Failed</h2>\n");
    size_t index;
    const json_t *test;
    json_array_foreach(report->cases, index, test) {
        if (case_outcome(test) == CASE_PASSED) { continue; }
        output_text(out, "<p>");
        markup_text(out, report_text(test, "finding"));
        output_text(out, "</p>\n");
    }
}

void page_print(OutputBuffer *out, const Report *report, const Catalog *catalog, const char *command) {
    output_text(out, HEAD);
    output_text(out, "<p><code>");
    markup_text(out, command);
    output_text(out, "</code></p>\n");
    print_verdict(out, report);
    output_text(out, "<pre>");
    report_print_table(report, out);
    output_text(out, "</pre>\n");
    size_t index;
    const json_t *failure;
    json_array_foreach(report->failures, index, failure) {
        output_text(out, "<pre>");
        markup_failure(out, failure);
        output_text(out, "</pre>\n");
    }
    print_results(out, report);
    print_damage(out, report);
    print_downs(out, report, catalog);
    print_load(out, report);
    output_text(out, "</body></html>\n");
}
