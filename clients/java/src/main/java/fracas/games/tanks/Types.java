// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

package fracas.games.tanks;

import com.google.gson.annotations.SerializedName;

/** Tanks with guns and radars, by classic Robocode's rules. */
public class Types {
    protected Types() {}

    /** What a client needs to know of this game. */
    public static final fracas.Game<View, Order, Rules> GAME = new fracas.Game<>(
            "tanks", View.class, Order.class, Rules.class,
            "{\"speed\":0.0,\"turn\":0.0,\"gun_turn\":0.0,\"radar_turn\":0.0,\"fire\":0.0,\"rescan\":false,\"droid\":false,\"signal\":0,\"signal_x\":0.0,\"signal_y\":0.0}",
            view -> view.events(),
            java.util.List.of(
                new fracas.Union<>(Event.class, "kind")
                    .with("win", Win.class)
                    .with("message", Message.class)
                    .with("robot_death", RobotDeath.class)
                    .with("bullet_missed", BulletMissed.class)
                    .with("bullet_hit_bullet", BulletHitBullet.class)
                    .with("bullet_hit", BulletHit.class)
                    .with("hit_robot", HitRobot.class)
                    .with("hit_wall", HitWall.class)
                    .with("hit_by_bullet", HitByBullet.class)
                    .with("death", Death.class)));

    /**
     * The settings of a match.
     *
     * @param width The field's size from west to east.
     * @param height The field's size from south to north.
     * @param gunCooling Heat that a gun loses a tick.
     * @param inactivityTicks Quiet ticks before every tank starts to lose energy.
     * @param teamSize The tanks that each bot fields.
     * @param teams For uneven teams, each bot's number of tanks in turn, as in 5,1.
     */
    public record Rules(
            int width,
            int height,
            @SerializedName("gun_cooling") double gunCooling,
            @SerializedName("inactivity_ticks") int inactivityTicks,
            @SerializedName("team_size") int teamSize,
            String teams) {}

    /** What a tank does in one tick. A field left out is 0; values beyond the limits are clamped. */
    public static final class Order {
        /** The speed wanted, -8 to 8. */
        public double speed;
        /** Degrees right for the body, up to 10 - 0.75 |speed|. */
        public double turn;
        /** Degrees right, up to 20, on top of the body's. */
        @SerializedName("gun_turn") public double gunTurn;
        /** Degrees right, up to 45, on top of the gun's. */
        @SerializedName("radar_turn") public double radarTurn;
        /** A bullet's power, 0.1 to 3; 0 or less holds fire. */
        public double fire;
        /** Scan even if nothing on the tank moved. */
        public boolean rescan;
        /** In a round's first order: give up the radar for 20 more energy. */
        public boolean droid;
        /** A number for your teammates, 1 to 2^31 - 1. */
        public int signal;
        /** Any number, sent with the signal as its `x`. */
        @SerializedName("signal_x") public double signalX;
        /** Likewise, as its `y`. */
        @SerializedName("signal_y") public double signalY;
    }

    /**
     * Your own tank.
     *
     * @param heading Degrees clockwise from north, 0 to 360.
     * @param speed Units a tick along the body's heading; negative in reverse.
     * @param gunHeading Degrees clockwise from north, 0 to 360.
     * @param radarHeading Degrees clockwise from north, 0 to 360.
     * @param gunHeat The gun fires only at 0.
     * @param energy At 0 the tank is disabled.
     */
    public record Me(
            double x,
            double y,
            double heading,
            double speed,
            @SerializedName("gun_heading") double gunHeading,
            @SerializedName("radar_heading") double radarHeading,
            @SerializedName("gun_heat") double gunHeat,
            double energy) {}

    /**
     * A tank that your radar swept over in this tick.
     *
     * @param player The other tank's bot, as an index into `players`.
     * @param bearing Degrees clockwise from your body's heading, -180 to 180.
     * @param distance From centre to centre.
     * @param heading Degrees clockwise from north, 0 to 360.
     * @param speed Units a tick along the body's heading; negative in reverse.
     * @param number Which tank of its team, from 1.
     */
    public record Scan(
            int player,
            double bearing,
            double distance,
            double heading,
            double speed,
            double energy,
            int number) {}

    /**
     * A bullet.
     *
     * @param id Counts its owner's shots in this round, from 0.
     * @param owner An index into `players`.
     * @param heading Degrees clockwise from north, 0 to 360.
     * @param number Which tank of its owner's team fired it, from 1.
     */
    public record Bullet(
            int id,
            int owner,
            double power,
            double heading,
            double x,
            double y,
            int number) {}

    /** Only you and your teammates are left alive. */
    public record Win(
            String kind) implements Event {}

    /**
     * A teammate sent a signal in the last tick.
     *
     * @param number Which tank of its team, from 1.
     */
    public record Message(
            String kind,
            int number,
            int signal,
            double x,
            double y) implements Event {}

    /**
     * Another tank died.
     *
     * @param player The other tank's bot, as an index into `players`.
     * @param number Which tank of its team, from 1.
     */
    public record RobotDeath(
            String kind,
            int player,
            int number) implements Event {}

    /** Your bullet reached a wall. */
    public record BulletMissed(
            String kind,
            Bullet bullet) implements Event {}

    /** Your bullet and another destroyed each other. */
    public record BulletHitBullet(
            String kind,
            Bullet bullet,
            Bullet other) implements Event {}

    /**
     * Your bullet hit a tank.
     *
     * @param player The other tank's bot, as an index into `players`.
     * @param energy The other tank's energy afterwards.
     * @param number Which tank of its team, from 1.
     */
    public record BulletHit(
            String kind,
            int player,
            double energy,
            Bullet bullet,
            int number) implements Event {}

    /**
     * You and another tank collided.
     *
     * @param player The other tank's bot, as an index into `players`.
     * @param bearing Degrees clockwise from your body's heading, -180 to 180.
     * @param energy The other tank's energy afterwards.
     * @param atFault You drove into it, and have been stopped.
     * @param number Which tank of its team, from 1.
     */
    public record HitRobot(
            String kind,
            int player,
            double bearing,
            double energy,
            @SerializedName("at_fault") boolean atFault,
            int number) implements Event {}

    /**
     * You drove into a wall, and have been stopped.
     *
     * @param bearing Degrees clockwise from your body's heading, -180 to 180.
     */
    public record HitWall(
            String kind,
            double bearing) implements Event {}

    /**
     * A bullet hit you, coming from `bearing`.
     *
     * @param bearing Degrees clockwise from your body's heading, -180 to 180.
     */
    public record HitByBullet(
            String kind,
            double bearing,
            Bullet bullet) implements Event {}

    /** Your tank died. */
    public record Death(
            String kind) implements Event {}

    public sealed interface Event {}

    /**
     * All that a tank knows after a tick.
     *
     * @param turn Ticks since this round began.
     * @param others How many other tanks are alive.
     * @param scans Nearest first.
     * @param bullets Your own in flight, oldest first.
     * @param mates How many of the `others` are your teammates.
     */
    public record View(
            int turn,
            int others,
            Me me,
            java.util.List<Scan> scans,
            java.util.List<Bullet> bullets,
            java.util.List<Event> events,
            int mates) {}
}
