import fracas.Bot;
import fracas.Client;
import fracas.Seat;
import fracas.games.tanks.Types;
import fracas.games.tanks.Types.HitWall;
import fracas.games.tanks.Types.Me;
import fracas.games.tanks.Types.Order;
import fracas.games.tanks.Types.Rules;
import fracas.games.tanks.Types.Scan;
import fracas.games.tanks.Types.View;

/**
 * Locks its radar on the nearest tank, circles in towards it, and fires straight at it.
 * fracas/games/tanks/Types.java lists all that it senses and can order.
 * Each match gets a new one, so keep all that you remember in its fields.
 */
public class MyBot implements Bot<View, Order> {
    private final Seat<Rules> seat;
    private int direction = 1;

    MyBot(Seat<Rules> seat) {
        this.seat = seat;
    }

    @Override
    public void tick(View view, Order order) {
        if (view.events().stream().anyMatch(event -> event instanceof HitWall)) {
            direction = -direction;
            seat.log("Hit a wall. Reversing.");
        }
        order.speed = 8 * direction;

        if (view.scans().isEmpty()) {
            order.radarTurn = 45;
            return;
        }
        Scan rival = view.scans().get(0);
        Me me = view.me();
        double inwards = rival.distance() > 200 ? 30 : 0;
        double limit = 10 - 0.75 * Math.abs(me.speed());
        order.turn = Math.max(-limit, Math.min(limit, relative(rival.bearing() + 90 - inwards * direction)));

        // The body carries the gun, which carries the radar. That sweeps past the rival, to see it again.
        double aim = me.heading() + rival.bearing();
        double offTarget = relative(aim - me.gunHeading());
        order.gunTurn = offTarget - order.turn;
        order.radarTurn = 2 * relative(aim - me.radarHeading()) - offTarget;
        if (Math.abs(offTarget) < 5) {
            order.fire = rival.distance() < 250 ? 3 : 1;
        }
    }

    /** The same direction from -180 to 180 degrees: the short way round. */
    private static double relative(double angle) {
        return angle - 360 * Math.round(angle / 360);
    }

    public static void main(String[] arguments) {
        new Client<>(Types.GAME).seats(64).run(MyBot::new);
    }
}
