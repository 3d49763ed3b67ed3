// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

package fracas.games.keepaway;

import com.google.gson.annotations.SerializedName;

/** Keepers pass the ball round a square for as long as the takers let them. */
public class Types extends fracas.games.soccer.Types {
    protected Types() {}

    /** What a client needs to know of this game. */
    public static final fracas.Game<View, Order, Rules> GAME = new fracas.Game<>(
            "keepaway", View.class, Order.class, Rules.class,
            "{\"action\":\"none\",\"power\":0.0,\"direction\":0.0,\"x\":0.0,\"y\":0.0,\"foul\":false,\"right_direction\":0.0,\"turn_neck\":0.0,\"move_focus\":0.0,\"turn_focus\":0.0,\"say\":\"\",\"signal\":0,\"listen_to\":0,\"substitute\":0,\"player_type\":0}",
            view -> view.events(),
            java.util.List.of(
                new fracas.Union<>(Event.class, "kind")
                    .with("call", Call.class)
                    .with("heard", Heard.class)
                    .with("advice", Advice.class)
                    .with("substitution", Substitution.class)));

    public enum Vision {
        @SerializedName("all_round") ALL_ROUND,
        @SerializedName("cone") CONE,
        @SerializedName("full") FULL,
    }

    /**
     * The settings of a match.
     *
     * @param keepers How many keep the ball.
     * @param takers How many try to take it.
     * @param size The side of the square, in metres.
     * @param episodeCycles The longest an episode lasts.
     * @param parSeconds An episode this long scores the same for both sides.
     * @param vision `cone` and `all_round` are quantised; `full` is exact. The last two come every cycle.
     * @param noise Scales the noise of motion and kicks; 0 for none.
     * @param tireless Stamina comes back at once, as in the benchmark.
     */
    public record Rules(
            int keepers,
            int takers,
            double size,
            @SerializedName("episode_cycles") int episodeCycles,
            @SerializedName("par_seconds") double parSeconds,
            Vision vision,
            double noise,
            boolean tireless) {}
}
