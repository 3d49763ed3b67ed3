package fracas;

import com.google.gson.Gson;
import fracas.Messages.Start;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One place in one match. Its notes are shown to the bot's owner in the viewer. Shapes are in the game's
 * coordinates, and a colour is written {@code #rrggbb}, or is null for the bot's own.
 */
public final class Seat<R> {
    private static final int LOG_CHARACTERS = 8192;
    private static final int LABEL_CHARACTERS = 200;
    private static final int MOST_SHAPES = 256;
    private static final int SHAPE_BYTES = 60_000; // The server hangs up on a message of 64 KiB.

    private record Line(String kind, double x1, double y1, double x2, double y2, String color) {}

    private record Circle(String kind, double x, double y, double radius, String color) {}

    private record Label(String kind, double x, double y, String text, String color) {}

    int round;
    long tick;
    private final Start start;
    private final R rules;
    private final Map<String, String> options;
    private final Gson gson;
    private final StringBuilder logged = new StringBuilder();
    private final List<Object> shapes = new ArrayList<>();
    private int shapeBytes;

    Seat(Start start, R rules, Map<String, String> options, Gson gson) {
        this.start = start;
        this.rules = rules;
        this.options = options;
        this.gson = gson;
    }

    public Start start() {
        return start;
    }

    public R rules() {
        return rules;
    }

    /** Those of {@code mine:gun=linear} on the command line. */
    public Map<String, String> options() {
        return options;
    }

    public int round() {
        return round;
    }

    public long tick() {
        return tick;
    }

    public void log(Object text) {
        if (start.notes() && logged.length() < 2 * LOG_CHARACTERS) {
            logged.append(text).append('\n');
        }
    }

    public void line(double x1, double y1, double x2, double y2, String color) {
        draw(new Line("line", x1, y1, x2, y2, color));
    }

    public void circle(double x, double y, double radius, String color) {
        draw(new Circle("circle", x, y, radius, color));
    }

    public void label(double x, double y, Object text, String color) {
        draw(new Label("label", x, y, cut(String.valueOf(text), LABEL_CHARACTERS), color));
    }

    private void draw(Object shape) {
        if (start.notes() && shapes.size() < MOST_SHAPES && shapeBytes <= SHAPE_BYTES) {
            shapeBytes += gson.toJson(shape).getBytes(StandardCharsets.UTF_8).length;
            if (shapeBytes <= SHAPE_BYTES) {
                shapes.add(shape);
            }
        }
    }

    void takeNotes(StringBuilder lines) {
        if (!logged.isEmpty()) {
            write(lines, "log", "text", cut(logged.toString(), LOG_CHARACTERS));
        }
        if (!shapes.isEmpty()) {
            write(lines, "draw", "shapes", shapes);
        }
        logged.setLength(0);
        shapes.clear();
        shapeBytes = 0;
    }

    /** Add a message that has one field besides this seat and tick. */
    void write(StringBuilder lines, String type, String field, Object value) {
        lines.append("{\"type\":\"").append(type).append("\",\"seat\":").append(start.seat());
        lines.append(",\"tick\":").append(tick).append(",\"").append(field).append("\":");
        gson.toJson(value, lines);
        lines.append("}\n");
    }

    private static String cut(String text, int characters) {
        int kept = Math.min(characters, text.codePointCount(0, text.length()));
        return text.substring(0, text.offsetByCodePoints(0, kept));
    }
}
