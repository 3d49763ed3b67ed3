/* Locks its radar on the nearest tank, circles in towards it, and fires straight at it.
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

static void tick(fracas_seat *seat, const tanks_view *view, tanks_order *order) {
    memory *my = (memory *)seat->memory;
    for (size_t index = 0; index < view->events_count; index++) {
        if (view->events[index].kind == TANKS_EVENT_HIT_WALL) {
            my->reversing = !my->reversing;
            fracas_log(seat, "Hit a wall. Reversing.");
        }
    }
    double direction = my->reversing ? -1 : 1;
    order->speed = 8 * direction;

    if (view->scans_count == 0) {
        order->radar_turn = 45;
        return;
    }
    const tanks_me *me = &view->me;
    const tanks_scan *rival = &view->scans[0];
    double inwards = rival->distance > 200 ? 30 : 0;
    double limit = 10 - 0.75 * fabs(me->speed);
    order->turn = fmax(-limit, fmin(limit, relative(rival->bearing + 90 - inwards * direction)));

    /* The body carries the gun, which carries the radar. That sweeps past the rival, to see it again. */
    double aim = me->heading + rival->bearing;
    double off_target = relative(aim - me->gun_heading);
    order->gun_turn = off_target - order->turn;
    order->radar_turn = 2 * relative(aim - me->radar_heading) - off_target;
    if (fabs(off_target) < 5) order->fire = rival->distance < 250 ? 3 : 1;
}

int main(void) {
    const tanks_bot bot = {.memory_size = sizeof(memory), .tick = tick};
    const fracas_config config = {.seats = 64};
    return tanks_run(&bot, &config);
}
