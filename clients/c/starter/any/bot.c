/* Joins, and gives the empty order on every tick.
 * fracas/include/fracas/games/{{game}}.h lists all that it senses and can order. */

#include <fracas/games/{{game}}.h>

/* Each seat gets a new one, full of zeros, so keep all that you remember in here. */
typedef struct memory {
    int ticks;
} memory;

static void tick(fracas_seat *seat, const {{game}}_view *view, {{game}}_order *order) {
    memory *my = (memory *)seat->memory;
    if (my->ticks++ == 0) fracas_log(seat, "Playing as %s.", seat->start.players[seat->start.you]);
    /* Read the view, and set the fields of the order, here. */
    (void)view;
    (void)order;
}

int main(void) {
    const {{game}}_bot bot = {.memory_size = sizeof(memory), .tick = tick};
    const fracas_config config = {.seats = 64};
    return {{game}}_run(&bot, &config);
}
