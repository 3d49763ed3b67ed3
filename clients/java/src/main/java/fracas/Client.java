package fracas;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import java.io.File;
import java.util.Map;
import java.util.function.Function;

/** Joins bots to an arena: {@code new Client<>(Types.GAME).seats(32).run(MyBot::new)}. */
public final class Client<V, O, R> {
    private final Game<V, O, R> game;
    private int seats = 1;
    private String server = variable("FRACAS_SERVER", "localhost");
    private String name = variable("FRACAS_NAME", new File("").getAbsoluteFile().getName());
    private String token = variable("FRACAS_TOKEN", null);

    public Client(Game<V, O, R> game) {
        this.game = game;
    }

    /** How many to hold at once; 1 by default. */
    public Client<V, O, R> seats(int seats) {
        this.seats = seats;
        return this;
    }

    /** As {@code host:port}. By default FRACAS_SERVER, or else localhost:7411. */
    public Client<V, O, R> server(String server) {
        this.server = server;
        return this;
    }

    /** By default FRACAS_NAME, or else the name of the current folder. */
    public Client<V, O, R> name(String name) {
        this.name = name;
        return this;
    }

    /** By default FRACAS_TOKEN. */
    public Client<V, O, R> token(String token) {
        this.token = token;
        return this;
    }

    /** {@link #play} for a main method: a failure is printed, and ends the process with code 2. */
    public void run(Function<Seat<R>, Bot<V, O>> newBot) {
        try {
            play(newBot);
        } catch (FracasException failure) {
            System.err.println(failure.getMessage());
            System.exit(2);
        }
    }

    /** Join the server and play until it says goodbye. Each seat gets a new bot. */
    public void play(Function<Seat<R>, Bot<V, O>> newBot) throws FracasException {
        Binder binder = new Binder(game.unions());
        Address address = Address.parse(server);
        Link.Hello hello = new Link.Hello(name, game.name(), seats, token);
        new Link(address, hello, binder, new Player<>(game, newBot, binder, options())).play();
    }

    private static Map<String, String> options() throws FracasException {
        try {
            String json = variable("FRACAS_OPTIONS", "{}");
            return new Gson().fromJson(json, new TypeToken<Map<String, String>>() {});
        } catch (JsonParseException error) {
            throw new FracasException("FRACAS_OPTIONS must be a JSON object of strings.");
        }
    }

    static String variable(String name, String otherwise) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? otherwise : value;
    }
}
