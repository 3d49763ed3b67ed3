package fracas;

import fracas.Messages.PlayerResult;
import java.util.List;

/** Plays one seat, and is its memory: new for each match, and kept across the rounds. */
public interface Bot<V, O> {
    /** Fill in the order. */
    void tick(V view, O order);

    /** Gets the last view of each round. */
    default void roundEnd(V view) {}

    default void matchEnd(List<PlayerResult> players) {}
}
