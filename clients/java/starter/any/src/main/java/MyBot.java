import static fracas.games.{{game}}.Types.Order;
import static fracas.games.{{game}}.Types.Rules;
import static fracas.games.{{game}}.Types.View;

import fracas.Bot;
import fracas.Client;
import fracas.Seat;
import fracas.games.{{game}}.Types;

/**
 * Joins, and gives the empty order on every tick.
 * fracas/games/{{game}}/Types.java lists all that it senses and can order.
 * Each seat gets a new one, so keep all that you remember in its fields.
 */
public class MyBot implements Bot<View, Order> {
    private final Seat<Rules> seat;

    MyBot(Seat<Rules> seat) {
        this.seat = seat;
    }

    @Override
    public void tick(View view, Order order) {
        // Set the fields of the order here.
        if (seat.tick() == 0) {
            seat.log(view);
        }
    }

    public static void main(String[] arguments) {
        new Client<>(Types.GAME).seats(64).run(MyBot::new);
    }
}
