// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

package fracas.games.soccer;

import com.google.gson.annotations.SerializedName;

/** Eleven a side, by the rules of the RoboCup 2D simulator. */
public class Types {
    protected Types() {}

    /** What a client needs to know of this game. */
    public static final fracas.Game<View, Order, Rules> GAME = new fracas.Game<>(
            "soccer", View.class, Order.class, Rules.class,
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
     * @param teamSize Players a side; number 1 keeps goal.
     * @param coaches Each team has one more seat, its coach.
     * @param halfCycles The length of each half.
     * @param extraHalfCycles The length of two more halves after a draw; 0 for none.
     * @param kickOffWait Cycles to line up before a half.
     * @param vision `cone` and `all_round` are quantised; `full` is exact. The last two come every cycle.
     * @param noise Scales the noise of motion and kicks; 0 for none.
     * @param offside Whether the referee calls offside.
     * @param foulChance That the referee notices a foul.
     * @param mixedTypes A team may use each player type once. If false, all may stay type 0.
     */
    public record Rules(
            @SerializedName("team_size") int teamSize,
            boolean coaches,
            @SerializedName("half_cycles") int halfCycles,
            @SerializedName("extra_half_cycles") int extraHalfCycles,
            @SerializedName("kick_off_wait") int kickOffWait,
            Vision vision,
            double noise,
            boolean offside,
            @SerializedName("foul_chance") double foulChance,
            @SerializedName("mixed_types") boolean mixedTypes) {}

    public enum Action {
        @SerializedName("catch") CATCH,
        @SerializedName("dash") DASH,
        @SerializedName("kick") KICK,
        @SerializedName("move") MOVE,
        @SerializedName("none") NONE,
        @SerializedName("tackle") TACKLE,
        @SerializedName("turn") TURN,
    }

    public enum Width {
        @SerializedName("narrow") NARROW,
        @SerializedName("normal") NORMAL,
        @SerializedName("wide") WIDE,
    }

    /** One action, and what may go with it. Values beyond the limits are clamped. */
    public static final class Order {
        public Action action;
        /** Of a dash, 0 to 100, or of a kick, -100 to 100. */
        public double power;
        /** Degrees from the body: of a dash, kick, tackle or catch; a turn's moment. */
        public double direction;
        /** Where to move to. */
        public double x;
        /** Where to move to. */
        public double y;
        /** Make the tackle a deliberate foul. */
        public boolean foul;
        /** For the right leg; `power` and `direction` are then the left's. */
        @SerializedName("right_power") public Double rightPower;
        /** Goes with `right_power`. */
        @SerializedName("right_direction") public double rightDirection;
        /** Degrees to add to the neck's angle. */
        @SerializedName("turn_neck") public double turnNeck;
        /** From now on see 60, 120 or 180 degrees, every 1, 2 or 3 cycles. */
        public Width width;
        /** Metres to add to `focus_distance`, 0 to 40. */
        @SerializedName("move_focus") public double moveFocus;
        /** Degrees to add to `focus_direction`. */
        @SerializedName("turn_focus") public double turnFocus;
        /** Carries 50 m. A coach reaches all its players, but not during `play_on`. */
        public String say;
        /** A number to say, 1 to 2^31 - 1, with the text or alone. */
        public int signal;
        /** Whom to hear if several speak now: a teammate's number, or minus a rival's. */
        @SerializedName("listen_to") public int listenTo;
        /** For a coach: the number that gets `player_type`. */
        public int substitute;
        /** An index into `types`. */
        @SerializedName("player_type") public int playerType;
    }

    public enum Mode {
        @SerializedName("back_pass") BACK_PASS,
        @SerializedName("before_kick_off") BEFORE_KICK_OFF,
        @SerializedName("catch_fault") CATCH_FAULT,
        @SerializedName("corner_kick") CORNER_KICK,
        @SerializedName("foul_charge") FOUL_CHARGE,
        @SerializedName("free_kick") FREE_KICK,
        @SerializedName("free_kick_fault") FREE_KICK_FAULT,
        @SerializedName("goal") GOAL,
        @SerializedName("goal_kick") GOAL_KICK,
        @SerializedName("goalie_catch_ball") GOALIE_CATCH_BALL,
        @SerializedName("indirect_free_kick") INDIRECT_FREE_KICK,
        @SerializedName("kick_in") KICK_IN,
        @SerializedName("kick_off") KICK_OFF,
        @SerializedName("offside") OFFSIDE,
        @SerializedName("play_on") PLAY_ON,
        @SerializedName("time_over") TIME_OVER,
    }

    public enum Team {
        @SerializedName("none") NONE,
        @SerializedName("ours") OURS,
        @SerializedName("theirs") THEIRS,
    }

    /**
     * Your own player, exactly. All zeros for a coach.
     *
     * @param vx Metres a cycle: how far it will coast in the next one.
     * @param vy Metres a cycle: how far it will coast in the next one.
     * @param body Degrees from +x towards +y, -180 to 180.
     * @param neck From the body, -90 to 90. You look along body + neck.
     * @param stamina Up to 8000. At 2400 or less it does lasting harm.
     * @param effort Scales every dash.
     * @param capacity The stamina that can still be regained in this half.
     * @param width Of the view cone.
     * @param focusDirection From where you look.
     * @param did Your last action, or `none` if it was ignored or failed.
     * @param tackling Cycles until you can act again after a tackle.
     * @param fouled Cycles until you can act again after being fouled.
     * @param collided In the last cycle, a sum of: 1 ball, 2 player, 4 post.
     * @param type An index into `types`, which the next four fields come from.
     * @param decay The share of its velocity that a player keeps each cycle.
     * @param inertia A turn is divided by 1 + inertia * speed.
     * @param dashRate Acceleration for each unit of a dash's power.
     * @param kickableMargin The widest gap between player and ball at which it can kick.
     */
    public record Me(
            double x,
            double y,
            double vx,
            double vy,
            double body,
            double neck,
            double stamina,
            double effort,
            double capacity,
            Width width,
            @SerializedName("focus_distance") double focusDistance,
            @SerializedName("focus_direction") double focusDirection,
            Action did,
            int tackling,
            int fouled,
            int collided,
            int type,
            double decay,
            double inertia,
            @SerializedName("dash_rate") double dashRate,
            @SerializedName("kickable_margin") double kickableMargin) {}

    /**
     * The ball, as you see it in this cycle.
     *
     * @param seen If false, the rest is 0.
     * @param detailed If false, its velocity is unknown, and given as 0.
     * @param vx Metres a cycle: how far it will coast in the next one.
     * @param vy Metres a cycle: how far it will coast in the next one.
     */
    public record Ball(
            boolean seen,
            double x,
            double y,
            boolean detailed,
            double vx,
            double vy) {}

    /**
     * Another player, as you see it in this cycle.
     *
     * @param team `none` for one within 3 m but outside the cone.
     * @param number From 1. If 0, only its team and place are known.
     * @param vx Metres a cycle: how far it will coast in the next one.
     * @param vy Metres a cycle: how far it will coast in the next one.
     * @param body Degrees from +x towards +y, -180 to 180.
     * @param face Where it looks, as an angle like `body`.
     * @param doing `kick` if it just tried one, `tackle` while down, or `none`.
     */
    public record Sighting(
            Team team,
            int number,
            double x,
            double y,
            double vx,
            double vy,
            double body,
            double face,
            Action doing) {}

    /**
     * One of the builds that were drawn for this match.
     *
     * @param decay The share of its velocity that a player keeps each cycle.
     * @param inertia A turn is divided by 1 + inertia * speed.
     * @param dashRate Acceleration for each unit of a dash's power.
     * @param kickableMargin The widest gap between player and ball at which it can kick.
     * @param staminaGain The most stamina regained in a cycle.
     * @param extraStamina What a dash can still spend at no stamina.
     * @param catchStretch A catch reaches 1.2 m times this, but less surely.
     */
    public record PlayerType(
            double decay,
            double inertia,
            @SerializedName("dash_rate") double dashRate,
            @SerializedName("kickable_margin") double kickableMargin,
            @SerializedName("kick_noise") double kickNoise,
            @SerializedName("stamina_gain") double staminaGain,
            @SerializedName("extra_stamina") double extraStamina,
            @SerializedName("effort_max") double effortMax,
            @SerializedName("effort_min") double effortMin,
            @SerializedName("catch_stretch") double catchStretch) {}

    public enum Decision {
        @SerializedName("back_pass") BACK_PASS,
        @SerializedName("before_kick_off") BEFORE_KICK_OFF,
        @SerializedName("catch_fault") CATCH_FAULT,
        @SerializedName("corner_kick") CORNER_KICK,
        @SerializedName("drop_ball") DROP_BALL,
        @SerializedName("foul_charge") FOUL_CHARGE,
        @SerializedName("free_kick") FREE_KICK,
        @SerializedName("free_kick_fault") FREE_KICK_FAULT,
        @SerializedName("goal") GOAL,
        @SerializedName("goal_kick") GOAL_KICK,
        @SerializedName("goalie_catch_ball") GOALIE_CATCH_BALL,
        @SerializedName("half_time") HALF_TIME,
        @SerializedName("indirect_free_kick") INDIRECT_FREE_KICK,
        @SerializedName("kick_in") KICK_IN,
        @SerializedName("kick_off") KICK_OFF,
        @SerializedName("offside") OFFSIDE,
        @SerializedName("play_on") PLAY_ON,
        @SerializedName("red_card") RED_CARD,
        @SerializedName("time_extended") TIME_EXTENDED,
        @SerializedName("time_over") TIME_OVER,
        @SerializedName("time_up") TIME_UP,
        @SerializedName("yellow_card") YELLOW_CARD,
    }

    /**
     * The referee announced something.
     *
     * @param team That takes the restart, that scored, or that offended.
     * @param number Who is shown a card; otherwise 0.
     */
    public record Call(
            String kind,
            Decision call,
            Team team,
            int number) implements Event {}

    /**
     * A player spoke in the last cycle. It may be you.
     *
     * @param number 0 for an opponent, unless you are a coach.
     * @param direction Whole degrees from your body.
     */
    public record Heard(
            String kind,
            Team team,
            int number,
            double direction,
            String text,
            int signal) implements Event {}

    /** Your coach spoke in the last cycle. */
    public record Advice(
            String kind,
            String text,
            int signal) implements Event {}

    /**
     * A player was given another type.
     *
     * @param type An index into `types`; -1 for an opponent.
     */
    public record Substitution(
            String kind,
            Team team,
            int number,
            int type) implements Event {}

    public sealed interface Event {}

    /**
     * All that a member of a team knows after a cycle.
     *
     * @param time The round's clock in cycles. It stands still in stoppages.
     * @param restart Who takes the restart that is under way, or that is coming.
     * @param modeAge Cycles since the mode last changed.
     * @param looked If false, no sight was due: `ball` and `others` are empty.
     * @param types Empty from the first kick-off on.
     */
    public record View(
            int time,
            Mode mode,
            Team restart,
            @SerializedName("mode_age") int modeAge,
            @SerializedName("goals_for") int goalsFor,
            @SerializedName("goals_against") int goalsAgainst,
            Me me,
            boolean looked,
            Ball ball,
            java.util.List<Sighting> others,
            java.util.List<PlayerType> types,
            java.util.List<Event> events) {}
}
