package fracas;

import fracas.Messages.Start;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.msgpack.core.MessagePacker;

/**
 * One place in one match. Its notes are shown to the bot's owner in the viewer. Shapes are in the game's
 * coordinates, and a colour is written {@code #rrggbb}, or is null for the bot's own.
 */
public final class Seat<R> {
    private static final int LOG_CHARACTERS = 8192;
    private static final int LABEL_CHARACTERS = 200;
    private static final int MOST_SHAPES = 256;
    private static final int SHAPE_BYTES = 60_000; // The server hangs up on a message of 64 KiB.
    private static final int BYTES_A_SHAPE = 100; // At most, apart from a label's text.

    private record Line(String kind, double x1, double y1, double x2, double y2, String color) {}

    private record Circle(String kind, double x, double y, double radius, String color) {}

    private record Label(String kind, double x, double y, String text, String color) {}

    int round;
    int tick;
    private final Start start;
    private final R rules;
    private final Map<String, String> options;
    private final StringBuilder logged = new StringBuilder();
    private final List<Object> shapes = new ArrayList<>();
    private int shapeBytes;

    Seat(Start start, R rules, Map<String, String> options) {
        this.start = start;
        this.rules = rules;
        this.options = options;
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

    public int tick() {
        return tick;
    }

    public void log(Object text) {
        if (start.notes() && logged.length() < 2 * LOG_CHARACTERS) {
            logged.append(text).append('\n');
        }
    }

    public void line(double x1, double y1, double x2, double y2, String color) {
        draw(new Line("line", x1, y1, x2, y2, color), "");
    }

    public void circle(double x, double y, double radius, String color) {
        draw(new Circle("circle", x, y, radius, color), "");
    }

    public void label(double x, double y, Object text, String color) {
        String shown = cut(String.valueOf(text), LABEL_CHARACTERS);
        draw(new Label("label", x, y, shown, color), shown);
    }

    private void draw(Object shape, String text) {
        if (start.notes() && shapes.size() < MOST_SHAPES && shapeBytes <= SHAPE_BYTES) {
            shapeBytes += BYTES_A_SHAPE + text.getBytes(StandardCharsets.UTF_8).length;
            if (shapeBytes <= SHAPE_BYTES) {
                shapes.add(shape);
            }
        }
    }

    /** Send the notes that have gathered, and then the order. */
    void act(MessagePacker output, Object order) throws IOException {
        if (!logged.isEmpty()) {
            write(output, "log", "text", cut(logged.toString(), LOG_CHARACTERS));
        }
        if (!shapes.isEmpty()) {
            write(output, "draw", "shapes", shapes);
        }
        logged.setLength(0);
        shapes.clear();
        shapeBytes = 0;
        write(output, "act", "order", order);
    }

    private void write(MessagePacker output, String type, String field, Object value) throws IOException {
        output.packMapHeader(4).packString("type").packString(type);
        output.packString("seat").packInt(start.seat()).packString("tick").packInt(tick);
        Wire.write(output.packString(field), value);
    }

    private static String cut(String text, int characters) {
        int kept = Math.min(characters, text.codePointCount(0, text.length()));
        return text.substring(0, text.offsetByCodePoints(0, kept));
    }
}
