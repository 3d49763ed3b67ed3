package fracas;

import java.util.List;
import java.util.function.Function;

/**
 * A game's types. Each package under {@code fracas.games} has one, as {@code Types.GAME}.
 *
 * @param blankOrder the JSON of an order that has all its defaults
 * @param events gives a view's list of events; null if the game has none
 */
public record Game<V, O, R>(
        String name,
        Class<V> view,
        Class<O> order,
        Class<R> rules,
        String blankOrder,
        Function<V, List<?>> events,
        List<Union<?>> unions) {

    @SuppressWarnings("unchecked") // The two lists are the same field of the same type.
    void mergeEvents(V older, V newer) {
        if (events != null) {
            ((List<Object>) events.apply(newer)).addAll(0, events.apply(older));
        }
    }
}
