/* Shuttles between the walls, locks its radar on the nearest tank, and fires straight at it.
 * fracas/include/fracas/games/tanks.h lists all that it senses and can order. */

#include <fracas/games/tanks.h>
#include <math.h>

/* Each match gets a new one, full of zeros, so keep all that you remember in here. */
typedef struct memory {
    bool reversing;
} memory;

/* The same direction from -180 to 180 degrees: the short way round. */
static double relative(double angle) {
    return angle - 360 * round(angle / 360);
}

static bool bumped(const tanks_view *view) {
    for (size_t index = 0; index < view->events_count; index++) {
        tanks_event_kind kind = view->events[index].kind;
        if (kind == TANKS_EVENT_HIT_WALL || kind == TANKS_EVENT_HIT_ROBOT) return true;
    }
    return false;
}

static void tick(fracas_seat *seat, const tanks_view *view, tanks_order *order) {
    memory *my = (memory *)seat->memory;
    if (bumped(view)) {
        my->reversing = !my->reversing;
        fracas_log(seat, "Bump. Reversing.");
    }
    order->speed = my->reversing ? -5 : 5;

    if (view->scans_count == 0) {
        order->radar_turn = 45;
        return;
    }
    const tanks_scan *rival = &view->scans[0];
    double aim = view->me.heading + rival->bearing;
    order->radar_turn = 2 * relative(aim - view->me.radar_heading); /* Sweep past it, to see it again. */
    order->gun_turn = relative(aim - view->me.gun_heading);
    if (fabs(order->gun_turn) < 5) order->fire = rival->distance < 300 ? 3 : 2;
}

int main(void) {
    const tanks_bot bot = {.memory_size = sizeof(memory), .tick = tick};
    const fracas_config config = {.seats = 32};
    return tanks_run(&bot, &config);
}
