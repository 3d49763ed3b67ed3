package fracas;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import fracas.Messages.PlayerResult;
import fracas.Messages.Start;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Turns the server's messages into the bots' answers. No sockets here. */
final class Player<V, O, R> {
    private record Held<V, O, R>(Seat<R> seat, Bot<V, O> bot) {}

    private final Game<V, O, R> game;
    private final Function<Seat<R>, Bot<V, O>> newBot;
    private final Gson gson;
    private final Map<String, String> options;
    private final JsonElement blankOrder;
    private final Map<Integer, Held<V, O, R>> held = new HashMap<>();
    private final Map<Integer, V> unanswered = new LinkedHashMap<>();

    Player(Game<V, O, R> game, Function<Seat<R>, Bot<V, O>> newBot, Gson gson, Map<String, String> options) {
        this.game = game;
        this.newBot = newBot;
        this.gson = gson;
        this.options = Map.copyOf(options);
        blankOrder = JsonParser.parseString(game.blankOrder());
        // Gson's first look at a type is slow, and no deadline is running yet.
        List.of(Start.class, game.rules(), game.view(), game.order()).forEach(gson::getAdapter);
    }

    void forget() {
        held.clear();
        unanswered.clear();
    }

    void receive(String type, JsonObject message) throws FracasException {
        switch (type) {
            case "start" -> start(read(message, Start.class), read(message.get("rules"), game.rules()));
            case "tick", "round_end" -> sense(message, type.equals("tick"));
            case "end" -> end(message.get("seat").getAsInt(), read(message.get("players"), PlayerResult[].class));
            default -> { }
        }
    }

    /** The lines that answer the newest tick of each seat. */
    String answer() {
        StringBuilder lines = new StringBuilder();
        unanswered.forEach((number, view) -> {
            Held<V, O, R> place = held.get(number);
            O order = gson.fromJson(blankOrder, game.order());
            place.bot().tick(view, order);
            place.seat().takeNotes(lines);
            place.seat().write(lines, "act", "order", order);
        });
        unanswered.clear();
        return lines.toString();
    }

    private <T> T read(JsonElement json, Class<T> type) throws FracasException {
        try {
            return gson.fromJson(json, type);
        } catch (JsonParseException | NumberFormatException error) {
            throw new FracasException(
                    "The server's game differs from the one built into this bot: " + error.getMessage());
        }
    }

    private void start(Start start, R rules) {
        if (!held.containsKey(start.seat())) { // It comes again after a lost connection.
            Seat<R> seat = new Seat<>(start, rules, options, gson);
            held.put(start.seat(), new Held<>(seat, newBot.apply(seat)));
        }
    }

    private void sense(JsonObject message, boolean asked) throws FracasException {
        int number = message.get("seat").getAsInt();
        Held<V, O, R> place = held.get(number);
        if (place == null) {
            return;
        }
        V view = read(message.get("view"), game.view());
        V overtaken = unanswered.remove(number);
        if (overtaken != null) {
            game.mergeEvents(overtaken, view);
        }
        place.seat().round = message.get("round").getAsInt();
        if (asked) {
            place.seat().tick = message.get("tick").getAsLong();
            unanswered.put(number, view);
        } else {
            place.bot().roundEnd(view);
        }
    }

    private void end(int number, PlayerResult[] players) {
        unanswered.remove(number);
        Held<V, O, R> place = held.remove(number);
        if (place != null) {
            place.bot().matchEnd(List.of(players));
        }
    }
}
