// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

package fracas.games.rtb;

import com.google.gson.annotations.SerializedName;

/** Robots with momentum, a cannon and one radar ray, by RealTimeBattle's rules. */
public class Types {
    protected Types() {}

    /** What a client needs to know of this game. */
    public static final fracas.Game<View, Order, Rules> GAME = new fracas.Game<>(
            "rtb", View.class, Order.class, Rules.class,
            "{\"shoot\":0.0,\"body\":{\"kind\":\"keep\",\"speed\":0.0,\"angle\":0.0,\"low\":0.0,\"high\":0.0},\"cannon\":{\"kind\":\"keep\",\"speed\":0.0,\"angle\":0.0,\"low\":0.0,\"high\":0.0},\"radar\":{\"kind\":\"keep\",\"speed\":0.0,\"angle\":0.0,\"low\":0.0,\"high\":0.0},\"team\":0}",
            view -> view.events(),
            java.util.List.of(
                new fracas.Union<>(Event.class, "kind")
                    .with("collision", Collision.class)
                    .with("rotation_reached", RotationReached.class)
                    .with("sweep_reversed", SweepReversed.class)));

    /**
     * The settings of a match.
     *
     * @param stepSeconds The time that passes in a tick.
     * @param timeout Seconds after which a round is drawn.
     * @param coordinates What a robot is told of its place: 0 nothing, 1 relative to its start, 2 all.
     * @param bodyTurnLimit Radians a second.
     * @param cannonTurnLimit Radians a second.
     * @param radarTurnLimit Radians a second.
     * @param maxAcceleration The engine's most, forwards.
     * @param minAcceleration The engine's most, backwards.
     * @param startEnergy A robot's energy when a round begins.
     * @param maxEnergy The most energy that a robot can hold.
     * @param energyLevels Energy is told to the nearest multiple.
     * @param shotSpeed Added to the shooter's own velocity.
     * @param shotMinEnergy A weaker shot is not fired.
     * @param shotMaxEnergy The most charge that a cannon holds.
     * @param shotRefill Charge gained a second.
     * @param shotRadius A shot's size.
     * @param shootingPenalty The share of a shot that its shooter loses.
     * @param gravity Multiplies both frictions.
     * @param airResistance The share of speed lost a second.
     * @param rollFriction Along the body, with the brake off.
     * @param slideFriction Across the body, and along it if braking.
     * @param robotRadius A robot's size.
     * @param robotMass Multiplies the damage of a collision.
     * @param frontWidth The whole angle of a robot's front.
     * @param frontBounce How well the front rebounds.
     * @param frontHardness How much the front hurts.
     * @param frontProtection The share of damage that the front stops.
     * @param sideBounce How well the rest of a robot rebounds.
     * @param sideHardness How much the rest hurts.
     * @param sideProtection The share of damage that the rest stops.
     * @param cookieMinEnergy The least that a cookie gives.
     * @param cookieMaxEnergy The most that a cookie gives.
     * @param cookieRate New cookies a second, on average.
     * @param cookieRadius A cookie's size.
     * @param mineMinEnergy The least that a mine takes.
     * @param mineMaxEnergy The most that a mine takes.
     * @param mineRate New mines a second, on average.
     * @param mineRadius A mine's size.
     * @param arenaScale Multiplies every length in the arena.
     * @param arena square, orbit, stadium, hangar, or an .arena file, sent as its text.
     */
    public record Rules(
            @SerializedName("step_seconds") double stepSeconds,
            double timeout,
            int coordinates,
            @SerializedName("body_turn_limit") double bodyTurnLimit,
            @SerializedName("cannon_turn_limit") double cannonTurnLimit,
            @SerializedName("radar_turn_limit") double radarTurnLimit,
            @SerializedName("max_acceleration") double maxAcceleration,
            @SerializedName("min_acceleration") double minAcceleration,
            @SerializedName("start_energy") double startEnergy,
            @SerializedName("max_energy") double maxEnergy,
            @SerializedName("energy_levels") int energyLevels,
            @SerializedName("shot_speed") double shotSpeed,
            @SerializedName("shot_min_energy") double shotMinEnergy,
            @SerializedName("shot_max_energy") double shotMaxEnergy,
            @SerializedName("shot_refill") double shotRefill,
            @SerializedName("shot_radius") double shotRadius,
            @SerializedName("shooting_penalty") double shootingPenalty,
            double gravity,
            @SerializedName("air_resistance") double airResistance,
            @SerializedName("roll_friction") double rollFriction,
            @SerializedName("slide_friction") double slideFriction,
            @SerializedName("robot_radius") double robotRadius,
            @SerializedName("robot_mass") double robotMass,
            @SerializedName("front_width") double frontWidth,
            @SerializedName("front_bounce") double frontBounce,
            @SerializedName("front_hardness") double frontHardness,
            @SerializedName("front_protection") double frontProtection,
            @SerializedName("side_bounce") double sideBounce,
            @SerializedName("side_hardness") double sideHardness,
            @SerializedName("side_protection") double sideProtection,
            @SerializedName("cookie_min_energy") double cookieMinEnergy,
            @SerializedName("cookie_max_energy") double cookieMaxEnergy,
            @SerializedName("cookie_rate") double cookieRate,
            @SerializedName("cookie_radius") double cookieRadius,
            @SerializedName("mine_min_energy") double mineMinEnergy,
            @SerializedName("mine_max_energy") double mineMaxEnergy,
            @SerializedName("mine_rate") double mineRate,
            @SerializedName("mine_radius") double mineRadius,
            @SerializedName("arena_scale") double arenaScale,
            String arena) {}

    public enum TurnKind {
        @SerializedName("keep") KEEP,
        @SerializedName("rotate") ROTATE,
        @SerializedName("rotate_by") ROTATE_BY,
        @SerializedName("rotate_to") ROTATE_TO,
        @SerializedName("sweep") SWEEP,
    }

    /** How one part turns from now on. The body can neither `rotate_to` nor `sweep`. */
    public static final class Turn {
        public TurnKind kind;
        /** Radians a second, up to the part's limit. Signed for `rotate` and `sweep`. */
        public double speed;
        /** The amount of `rotate_by`, or the goal of `rotate_to`. */
        public double angle;
        /** The clockwise end of a `sweep`. */
        public double low;
        /** The anticlockwise end of a `sweep`. */
        public double high;
    }

    /** New commands. Engine, brake and turns hold until they are changed, so a field left out keeps them. */
    public static final class Order {
        /** Clamped to the engine's range, -0.5 to 2. */
        public Double accelerate;
        /** 0 to 1. It does not cut the engine. */
        public Double brake;
        /** A shot's energy, as far as the charge goes. */
        public double shoot;
        public Turn body;
        public Turn cannon;
        public Turn radar;
        /** In a round's first order, any number but 0 joins that team. */
        public int team;
    }

    /**
     * Your own robot. Place and speed are those after this tick's turning, and before its move.
     *
     * @param x Like `y` and `heading`, 0 if the rule `coordinates` is 0.
     * @param heading Never wrapped: it counts whole turns.
     * @param speed Never negative.
     * @param cannonAngle From the body's heading.
     * @param energy To the nearest multiple of `energy_levels`.
     * @param charge The most energy that a shot can have now.
     * @param alive False only in the view that ends a round.
     * @param shotsLost How many of your shots in this round vanished, as too many were in flight.
     */
    public record Me(
            double x,
            double y,
            double heading,
            double speed,
            @SerializedName("cannon_angle") double cannonAngle,
            double energy,
            double charge,
            boolean alive,
            @SerializedName("shots_lost") int shotsLost) {}

    public enum ObjectKind {
        @SerializedName("cookie") COOKIE,
        @SerializedName("mine") MINE,
        @SerializedName("nothing") NOTHING,
        @SerializedName("robot") ROBOT,
        @SerializedName("shot") SHOT,
        @SerializedName("wall") WALL,
    }

    /**
     * The first thing on one ray from your centre. In a round's first view it is nothing.
     *
     * @param distance To its edge; 1e10 for nothing.
     * @param angle The radar's, from the body's heading.
     * @param energy A robot's, rounded like your own; otherwise 0.
     * @param teammate It is a robot that named the same `team` as you.
     * @param earlierEvents How many of this tick's events came before it.
     */
    public record Radar(
            ObjectKind object,
            double distance,
            double angle,
            double energy,
            boolean teammate,
            @SerializedName("earlier_events") int earlierEvents) {}

    /**
     * You touched something, or were shot.
     *
     * @param angle Where, from the body's heading. Not wrapped.
     */
    public record Collision(
            String kind,
            ObjectKind object,
            double angle) implements Event {}

    /**
     * A `rotate_by` or a `rotate_to` is complete.
     *
     * @param parts A sum of 1 for the body, 2 for the cannon and 4 for the radar.
     */
    public record RotationReached(
            String kind,
            int parts) implements Event {}

    /**
     * A sweep came to one of its ends.
     *
     * @param parts A sum of 1 for the body, 2 for the cannon and 4 for the radar.
     */
    public record SweepReversed(
            String kind,
            int parts) implements Event {}

    public sealed interface Event {}

    /**
     * All that a robot knows after a tick.
     *
     * @param time Seconds since this round began: 0 in its first view.
     * @param robotsLeft How many are alive, you included.
     * @param events Oldest first.
     */
    public record View(
            double time,
            @SerializedName("robots_left") int robotsLeft,
            Me me,
            Radar radar,
            java.util.List<Event> events) {}
}
