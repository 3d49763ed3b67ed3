// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

package fracas.games.shootout;

import com.google.gson.annotations.SerializedName;

/** Penalty kicks between a shooter and a goalkeeper, who first have time to learn. */
public class Types {
    protected Types() {}

    /** What a client needs to know of this game. */
    public static final fracas.Game<View, Order, Rules> GAME = new fracas.Game<>(
            "shootout", View.class, Order.class, Rules.class,
            "{\"direction\":0,\"angle\":0,\"height\":0,\"power\":0}",
            view -> view.events(),
            java.util.List.of(
                new fracas.Union<>(Event.class, "kind")
                    .with("goal", Goal.class)
                    .with("save", Save.class)
                    .with("miss", Miss.class)));

    public enum RulesSight {
        @SerializedName("blind") BLIND,
        @SerializedName("exact") EXACT,
        @SerializedName("rough") ROUGH,
    }

    /**
     * The settings of a match.
     *
     * @param learnKicks Kicks that begin each round, and do not score.
     * @param playKicks Kicks that follow, and score.
     * @param changeEnds The bots swap roles after each round. Otherwise the first always shoots.
     * @param sight How well the keeper sees a kick before diving.
     * @param power The shooter also picks how hard to kick.
     * @param wind The strongest crosswind, in metres a second.
     * @param gravity Metres a second squared; Earth has 9.81.
     */
    public record Rules(
            @SerializedName("learn_kicks") int learnKicks,
            @SerializedName("play_kicks") int playKicks,
            @SerializedName("change_ends") boolean changeEnds,
            RulesSight sight,
            boolean power,
            int wind,
            double gravity) {}

    /** A kick or a dive. A field left out is 0; values beyond the limits are clamped. */
    public static final class Order {
        /** -3 to 3, from left to right. 2 is just inside the post. */
        public int direction;
        /** -2 to 2: the kick's direction that a dive covers. */
        public int angle;
        /** 0 to 3 for a kick, and 0 to 2 for a dive. */
        public int height;
        /** -1 is soft and 1 hard, if the rule `power` is on. */
        public int power;
    }

    public enum ViewRole {
        @SerializedName("keeper") KEEPER,
        @SerializedName("shooter") SHOOTER,
    }

    public enum Phase {
        @SerializedName("learn") LEARN,
        @SerializedName("play") PLAY,
    }

    /**
     * A shooter's choice.
     *
     * @param direction -3 to 3, from left to right. 2 is just inside the post.
     * @param height 0 to 3, from the ground up. 2 is just under the bar.
     * @param power -1 is soft and 1 hard, if the rule `power` is on.
     */
    public record Kick(
            int direction,
            int height,
            int power) {}

    /**
     * A keeper's choice.
     *
     * @param angle -2 to 2: the kick's direction that a dive covers.
     * @param height 0 to 2: the kick's height that it covers.
     */
    public record Dive(
            int angle,
            int height) {}

    /**
     * The last kick went in.
     *
     * @param phase Only the kicks of `play` score.
     * @param wind Metres a second, blowing to the right.
     * @param seen The kick as the keeper saw it.
     * @param x Where the ball reached the line: metres right of the middle.
     * @param y And metres above the ground.
     */
    public record Goal(
            String kind,
            Phase phase,
            int wind,
            Kick kick,
            Kick seen,
            Dive dive,
            double x,
            double y) implements Event {}

    /**
     * The keeper stopped the last kick.
     *
     * @param phase Only the kicks of `play` score.
     * @param wind Metres a second, blowing to the right.
     * @param seen The kick as the keeper saw it.
     * @param x Where the ball reached the line: metres right of the middle.
     * @param y And metres above the ground.
     */
    public record Save(
            String kind,
            Phase phase,
            int wind,
            Kick kick,
            Kick seen,
            Dive dive,
            double x,
            double y) implements Event {}

    /**
     * The last kick went wide or over.
     *
     * @param phase Only the kicks of `play` score.
     * @param wind Metres a second, blowing to the right.
     * @param seen The kick as the keeper saw it.
     * @param x Where the ball reached the line: metres right of the middle.
     * @param y And metres above the ground.
     */
    public record Miss(
            String kind,
            Phase phase,
            int wind,
            Kick kick,
            Kick seen,
            Dive dive,
            double x,
            double y) implements Event {}

    public sealed interface Event {}

    /**
     * All that a player knows when it is its turn.
     *
     * @param role Yours, in this round.
     * @param phase Only the kicks of `play` score.
     * @param taken The kicks of this round before this one.
     * @param wind Metres a second, blowing to the right.
     * @param seen This kick as a keeper sees it. All 0 if blind, or the shooter.
     * @param events What became of the kick before.
     */
    public record View(
            ViewRole role,
            Phase phase,
            int taken,
            int wind,
            Kick seen,
            java.util.List<Event> events) {}
}
