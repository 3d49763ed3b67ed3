package fracas;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

record Address(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(\\[[^\\]]+\\]|[^:/\\[\\]]+)(?::(\\d{1,5}))?");

    /** Reads host, host:port and [ipv6]:port. */
    static Address parse(String text) throws FracasException {
        Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (parts.matches()) {
            int port = parts.group(2) == null ? 7411 : Integer.parseInt(parts.group(2));
            if (port <= 65_535) {
                return new Address(parts.group(1).replaceAll("[\\[\\]]", ""), port);
            }
        }
        throw new FracasException(
                "'" + text + "' is not an address. Write HOST:PORT, such as localhost:7411 or [::1]:7411.");
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
