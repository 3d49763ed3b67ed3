package fracas;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import jdk.net.ExtendedSocketOptions;

/** A bot's connection to a server, made again when it is lost. */
final class Link {
    private static final Duration RETRY_FOR = Duration.ofSeconds(120);
    private static final Duration RETRY_EVERY = Duration.ofMillis(250);
    private static final int HANDSHAKE_MS = 15_000;
    private static final int KEEP_ALIVE_SECONDS = 10;

    static final class Hello {
        final String type = "hello";
        final int protocol = 1;
        final String name;
        final List<String> games;
        final int seats;
        final String token;
        @SerializedName("kept_token") String keptToken;
        String resume;

        Hello(String name, String game, int seats, String token) {
            this.name = name;
            this.games = List.of(game);
            this.seats = seats;
            this.token = token;
        }
    }

    private record Welcome(String name, String resume, @SerializedName("grace_ms") int grace, String token) {}

    private record Complaint(String code, String message, boolean fatal) {}

    private final Address server;
    private final Hello hello;
    private final Gson gson;
    private final Player<?, ?, ?> player;
    private final TokenFile tokenFile;
    private Welcome welcome;
    private Instant lostAt;

    Link(Address server, Hello hello, Gson gson, Player<?, ?, ?> player) {
        this.server = server;
        this.hello = hello;
        this.gson = gson;
        this.player = player;
        tokenFile = new TokenFile(server, hello.name);
        hello.keptToken = tokenFile.read();
    }

    void play() throws FracasException {
        while (true) {
            try (Socket socket = connect()) {
                converse(socket);
                return;
            } catch (IOException lost) {
                if (welcome == null) {
                    String advice = "Is `fracas serve` running there?";
                    throw new FracasException("Cannot join %s: %s. %s".formatted(server, cause(lost), advice));
                }
                if (welcome.grace() == 0) { // The server started this bot, and is done with it.
                    return;
                }
                waitToRetry(cause(lost));
            }
        }
    }

    private static String cause(IOException error) {
        return error.getMessage() == null ? error.toString() : error.getMessage();
    }

    private void waitToRetry(String cause) throws FracasException {
        if (lostAt == null) {
            lostAt = Instant.now();
            System.err.printf("fracas: lost %s (%s); trying again.%n", server, cause);
        } else if (Instant.now().isAfter(lostAt.plus(RETRY_FOR))) {
            long seconds = RETRY_FOR.toSeconds();
            throw new FracasException("Gave up on %s after %d s: %s.".formatted(server, seconds, cause));
        }
        LockSupport.parkNanos(RETRY_EVERY.toNanos());
    }

    private Socket connect() throws IOException {
        IOException failure = null;
        for (InetAddress host : InetAddress.getAllByName(server.host())) {
            Socket socket = new Socket();
            try {
                socket.connect(new InetSocketAddress(host, server.port()), HANDSHAKE_MS);
                return socket;
            } catch (IOException error) {
                socket.close();
                failure = error;
            }
        }
        throw failure;
    }

    /** Returns after a goodbye. */
    private void converse(Socket socket) throws IOException, FracasException {
        socket.setTcpNoDelay(true);
        socket.setKeepAlive(true);
        if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
            socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, KEEP_ALIVE_SECONDS);
        }
        socket.setSoTimeout(HANDSHAKE_MS);
        Lines lines = new Lines(socket.getInputStream());
        for (String unsent = gson.toJson(hello) + "\n"; true; unsent = player.answer()) {
            socket.getOutputStream().write(unsent.getBytes(StandardCharsets.UTF_8));
            for (String line : lines.read()) {
                if (!receive(parse(line), socket)) {
                    return;
                }
            }
        }
    }

    private JsonObject parse(String line) throws IOException {
        try {
            JsonObject message = gson.fromJson(line, JsonObject.class);
            if (message == null || !message.has("type")) {
                throw new JsonParseException("It has no type.");
            }
            return message;
        } catch (JsonParseException error) {
            throw new IOException("it does not speak Fracas's protocol", error);
        }
    }

    /** Tells whether to go on. */
    private boolean receive(JsonObject message, Socket socket) throws IOException, FracasException {
        String type = message.get("type").getAsString();
        if (type.equals("welcome")) {
            socket.setSoTimeout(0);
            welcomed(gson.fromJson(message, Welcome.class));
        } else if (type.equals("error")) {
            Complaint complaint = gson.fromJson(message, Complaint.class);
            if (complaint.fatal() && complaint.code().equals("goodbye")) {
                return false;
            } else if (complaint.fatal()) {
                throw new FracasException(complaint.message());
            }
            System.err.println("fracas: " + complaint.message());
        } else {
            player.receive(type, message);
        }
        return true;
    }

    private void welcomed(Welcome latest) {
        if (!latest.resume().equals(hello.resume)) {
            player.forget();
        }
        welcome = latest;
        lostAt = null;
        hello.resume = latest.resume();
        if (latest.grace() > 0) {
            System.err.printf("fracas: %s joined %s.%n", latest.name(), server);
        }
        if (latest.token() != null) {
            hello.keptToken = latest.token();
            System.err.println("fracas: " + tokenFile.write(latest.token()));
        }
    }
}
