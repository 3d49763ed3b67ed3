import fracas.Bot;
import fracas.Client;
import fracas.Seat;
import fracas.games.tanks.Types;
import fracas.games.tanks.Types.HitRobot;
import fracas.games.tanks.Types.HitWall;
import fracas.games.tanks.Types.Order;
import fracas.games.tanks.Types.Rules;
import fracas.games.tanks.Types.Scan;
import fracas.games.tanks.Types.View;

/**
 * Shuttles between the walls, locks its radar on the nearest tank, and fires straight at it.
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
        if (view.events().stream().anyMatch(event -> event instanceof HitWall || event instanceof HitRobot)) {
            direction = -direction;
            seat.log("Bump. Reversing.");
        }
        order.speed = 5 * direction;

        if (view.scans().isEmpty()) {
            order.radarTurn = 45;
            return;
        }
        Scan rival = view.scans().get(0);
        double aim = view.me().heading() + rival.bearing();
        order.radarTurn = 2 * relative(aim - view.me().radarHeading()); // Sweep past it, to see it again.
        order.gunTurn = relative(aim - view.me().gunHeading());
        if (Math.abs(order.gunTurn) < 5) {
            order.fire = rival.distance() < 300 ? 3 : 2;
        }
    }

    /** The same direction from -180 to 180 degrees: the short way round. */
    private static double relative(double angle) {
        return angle - 360 * Math.round(angle / 360);
    }

    public static void main(String[] arguments) {
        new Client<>(Types.GAME).seats(32).run(MyBot::new);
    }
}
