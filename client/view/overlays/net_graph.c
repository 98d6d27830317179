#include "view/overlays/net_graph.h"

#include "view/paint/label.h"
#include "view/paint/shapes.h"

#include <stdio.h>

enum { LEFT = 16, TOP = 84, PADDING = 10, ROW_PITCH = 44, PLOT_HEIGHT = 22, BAR_WIDTH = 2 };
enum { PLOT_WIDTH = NET_GRAPH_SAMPLES * BAR_WIDTH };
static const Micros SAMPLE_INTERVAL = MICROS_PER_SECOND / 4;

typedef enum { ROW_ROUND_TRIP, ROW_JITTER, ROW_LOSS, ROW_CORRECTIONS, ROW_IN, ROW_OUT, ROW_COUNT } NetGraphRow;

/* A plot's scale is its `least_top`, or its highest sample if that is more. */
static const struct {
    const char *label, *unit;
    int least_top;
} ROWS[ROW_COUNT] = {
    [ROW_ROUND_TRIP] = {"Round trip", " ms", 200},
    [ROW_JITTER] = {"Jitter", " ms", 40},
    [ROW_LOSS] = {"Loss", "%", 20},
    [ROW_CORRECTIONS] = {"Corrections", "", 2},
    [ROW_IN] = {"Received", " B/s", 3000},
    [ROW_OUT] = {"Sent", " B/s", 3000},
};

void net_graph_note(NetGraph *graph, const LinkQuality *link, Micros now) {
    if (now < graph->next_sample) { return; }
    graph->next_sample = now + SAMPLE_INTERVAL;
    graph->samples[graph->count++ % NET_GRAPH_SAMPLES] = *link;
}

static const LinkQuality *sample_at(const NetGraph *graph, int64_t number) {
    return &graph->samples[number % NET_GRAPH_SAMPLES];
}

static int figure_of(const LinkQuality *link, NetGraphRow row) {
    const int figures[ROW_COUNT] = {link->round_trip_millis, link->jitter_millis, (int)lroundf(100 * link->loss),
                                    link->corrections,       link->bytes_in,      link->bytes_out};
    return figures[row];
}

/* Corrections are a running total, so their bars show its rises. */
static int bar_of(const NetGraph *graph, int64_t number, NetGraphRow row) {
    int before = row == ROW_CORRECTIONS ? sample_at(graph, number - 1)->corrections : 0;
    return MAX(0, figure_of(sample_at(graph, number), row) - before);
}

static void draw_plot(Canvas *canvas, const NetGraph *graph, NetGraphRow row, Rect plot) {
    int64_t first = MAX(1, graph->count - NET_GRAPH_SAMPLES + 1);
    int top = ROWS[row].least_top;
    for (int64_t number = first; number < graph->count; number++) { top = MAX(top, bar_of(graph, number, row)); }
    canvas_rect(canvas, plot, color_fade(COLOR_PANEL_EDGE, 0.4F));
    for (int64_t number = first; number < graph->count; number++) {
        float height = plot.height * (float)bar_of(graph, number, row) / (float)top;
        float x = plot.x + plot.width - (float)(graph->count - number) * BAR_WIDTH;
        canvas_rect(canvas, (Rect){x, plot.y + plot.height - height, BAR_WIDTH, height},
                    sample_at(graph, number)->poor ? COLOR_WHITE : color_shade(COLOR_ACCENT, 0.7F));
    }
}

void net_graph_draw(Canvas *canvas, const NetGraph *graph) {
    if (!graph->shown || graph->count == 0) { return; }
    canvas_rect(canvas, (Rect){LEFT, TOP, PLOT_WIDTH + 2 * PADDING, ROW_COUNT * ROW_PITCH + PADDING},
                color_fade(COLOR_PANEL, 0.85F));
    for (NetGraphRow row = 0; row < ROW_COUNT; row++) {
        Vec at = vec(LEFT + PADDING, (float)(TOP + PADDING + 4 + row * ROW_PITCH));
        char figure[32];
        snprintf(figure, sizeof figure, "%d%s", figure_of(sample_at(graph, graph->count - 1), row), ROWS[row].unit);
        canvas_text(canvas, ROWS[row].label, at, (TextStyle){.font = FONT_BOLD, .size = 13, .color = COLOR_TEXT_DIM});
        canvas_text(canvas, figure, vec(at.x + PLOT_WIDTH, at.y),
                    (TextStyle){.font = FONT_BOLD, .size = 13, .align = ALIGN_RIGHT, .color = COLOR_TEXT});
        draw_plot(canvas, graph, row, (Rect){at.x, at.y + 9, PLOT_WIDTH, PLOT_HEIGHT});
    }
}
