import com.google.gson.Gson;
import fracas.Bot;
import fracas.Client;
import fracas.Messages.PlayerResult;
import fracas.Seat;
import fracas.games.sampler.Types;
import fracas.games.sampler.Types.Order;
import fracas.games.sampler.Types.Rules;
import fracas.games.sampler.Types.View;
import java.util.List;

/** The echo bot of protocol/README.md. Its arguments, if any, are the server, its name and its token. */
public class MyBot implements Bot<View, Order> {
    private static final Gson GSON = new Gson();

    private final Seat<Rules> seat;
    private int ticksSeen;
    private int finalEvents;

    MyBot(Seat<Rules> seat) {
        this.seat = seat;
    }

    @Override
    public void tick(View view, Order order) {
        seat.log(GSON.toJson(view));
        for (int time = 0; time < view.repeat(); time++) {
            seat.log(view.heard());
            seat.line(0, 1, seat.rules().size(), seat.round(), "#ff8000");
            seat.circle(2, 3, seat.start().seat(), null);
            seat.label(4, 5, view.heard(), null);
        }
        if (view.obey()) {
            Order wish = view.wish();
            order.power = wish.power;
            order.brake = wish.brake;
            order.gear = wish.gear;
            order.towards.x = wish.towards.x;
            order.towards.y = wish.towards.y;
            order.aim = wish.aim;
            order.target = wish.target;
            order.side = wish.side;
            order.say = wish.say;
        }
        order.ticksSeen = ++ticksSeen;
        order.finalEvents = finalEvents;
    }

    @Override
    public void roundEnd(View view) {
        finalEvents += view.events().size();
    }

    @Override
    public void matchEnd(List<PlayerResult> players) {
        PlayerResult own = players.get(seat.start().you());
        String outcome = own.outcome().name().toLowerCase();
        String motto = seat.options().getOrDefault("motto", "");
        System.out.printf("%s %s %s %s %s%n", own.name(), outcome, own.wins(), own.stats().get("share"), motto);
    }

    public static void main(String[] given) {
        var client = new Client<>(Types.GAME).seats(2);
        if (given.length > 0) {
            client.server(given[0]).name(given[1]).token(given[2]);
        }
        client.run(MyBot::new);
    }
}
