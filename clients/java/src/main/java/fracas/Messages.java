// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

package fracas;

import com.google.gson.annotations.SerializedName;

/** The parts of the server's messages that a bot sees. */
public final class Messages {
    private Messages() {}

    /**
     * The bot has been given a seat in a match.
     *
     * @param you The index of this seat's player in `players`.
     * @param seed 31 bits for the bot's own random choices.
     * @param deadlineMs The time to answer a tick in; 0 for no limit.
     * @param role In a team game, this member's role.
     * @param number In a team game, this member's number.
     * @param notes Whether `log` and `draw` messages are being kept.
     */
    public record Start(
            int seat,
            String match,
            String game,
            int you,
            java.util.List<String> players,
            int rounds,
            int seed,
            @SerializedName("deadline_ms") int deadlineMs,
            String role,
            Integer number,
            boolean notes) {}

    public enum PlayerResultOutcome {
        @SerializedName("crashed") CRASHED,
        @SerializedName("disconnected") DISCONNECTED,
        @SerializedName("no_show") NO_SHOW,
        @SerializedName("ok") OK,
        @SerializedName("timed_out") TIMED_OUT,
    }

    /**
     * How one player did in a match.
     *
     * @param wins Rounds won.
     * @param stats Figures particular to the game.
     * @param rank From 1; equal players share one, and a forfeit comes last.
     * @param reason Why it forfeited, if it did.
     */
    public record PlayerResult(
            String name,
            double score,
            int wins,
            PlayerResultOutcome outcome,
            @SerializedName("missed_ticks") int missedTicks,
            java.util.Map<String, Double> stats,
            int rank,
            String reason) {}
}
