package fracas;

import com.google.gson.Gson;
import fracas.Messages.PlayerResult;
import fracas.Messages.Start;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.msgpack.core.MessagePacker;

/** Turns the server's messages into the bots' answers. No sockets here. */
final class Player<V, O, R> {
    private record Held<V, O, R>(Seat<R> seat, Bot<V, O> bot) {}

    private record Question<V, O, R>(Held<V, O, R> place, V view, O order) {}

    private record When(int seat, int tick, int round) {}

    private record End(int seat, List<PlayerResult> players) {}

    private final Game<V, O, R> game;
    private final Function<Seat<R>, Bot<V, O>> newBot;
    private final Binder binder;
    private final Map<String, String> options;
    private final Object blankOrder;
    private final Map<Integer, Held<V, O, R>> held = new HashMap<>();
    private final Map<Integer, Question<V, O, R>> unanswered = new LinkedHashMap<>();

    Player(Game<V, O, R> game, Function<Seat<R>, Bot<V, O>> newBot, Binder binder,
            Map<String, String> options) {
        this.game = game;
        this.newBot = newBot;
        this.binder = binder;
        this.options = Map.copyOf(options);
        blankOrder = new Gson().fromJson(game.blankOrder(), Object.class);
        binder.prepare(Start.class, When.class, game.rules(), game.view(), game.order());
    }

    void forget() {
        held.clear();
        unanswered.clear();
    }

    void receive(String type, Map<String, Object> message) throws FracasException {
        switch (type) {
            case "start" -> start(message);
            case "tick", "round_end" -> sense(message, type.equals("tick"));
            case "end" -> end(binder.bind(message, End.class));
            default -> { }
        }
    }

    /** Answer the newest tick of each seat. */
    void answer(MessagePacker output) throws IOException {
        for (Iterator<Question<V, O, R>> questions = unanswered.values().iterator(); questions.hasNext(); ) {
            Question<V, O, R> question = questions.next();
            questions.remove();
            question.place().bot().tick(question.view(), question.order());
            question.place().seat().act(output, question.order());
        }
    }

    private void start(Map<String, Object> message) throws FracasException {
        Start start = binder.bind(message, Start.class);
        if (!held.containsKey(start.seat())) { // It comes again after a lost connection.
            Seat<R> seat = new Seat<>(start, binder.bind(message.get("rules"), game.rules()), options);
            held.put(start.seat(), new Held<>(seat, newBot.apply(seat)));
        }
    }

    private void sense(Map<String, Object> message, boolean asked) throws FracasException {
        When when = binder.bind(message, When.class);
        Held<V, O, R> place = held.get(when.seat());
        if (place == null) {
            return;
        }
        V view = binder.bind(message.get("view"), game.view());
        Question<V, O, R> overtaken = unanswered.remove(when.seat());
        if (overtaken != null) {
            game.mergeEvents(overtaken.view(), view);
        }
        place.seat().round = when.round();
        if (asked) {
            place.seat().tick = when.tick();
            unanswered.put(when.seat(), new Question<>(place, view, binder.bind(blankOrder, game.order())));
        } else {
            place.bot().roundEnd(view);
        }
    }

    private void end(End end) {
        unanswered.remove(end.seat());
        Held<V, O, R> place = held.remove(end.seat());
        if (place != null) {
            place.bot().matchEnd(end.players());
        }
    }
}
