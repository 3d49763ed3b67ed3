package fracas;

import com.google.gson.annotations.SerializedName;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import jdk.net.ExtendedSocketOptions;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessagePacker;
import org.msgpack.core.MessageUnpacker;

/** A bot's connection to a server, made again when it is lost. */
final class Link {
    private static final Duration RETRY_FOR = Duration.ofSeconds(120);
    private static final Duration RETRY_EVERY = Duration.ofMillis(250);
    private static final int HANDSHAKE_MS = 15_000;
    private static final int KEEP_ALIVE_SECONDS = 4;
    private static final int READ_BYTES = 1 << 17;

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

    private record Welcome(
            String name,
            String resume,
            @SerializedName("grace_ms") int grace,
            String token,
            @SerializedName("sign_in") String signIn) {}

    private record Complaint(String code, String message, boolean fatal) {}

    private final Address server;
    private final Hello hello;
    private final Binder binder;
    private final Player<?, ?, ?> player;
    private final TokenFile tokenFile;
    private Welcome welcome;
    private Instant lostAt;

    Link(Address server, Hello hello, Binder binder, Player<?, ?, ?> player) {
        this.server = server;
        this.hello = hello;
        this.binder = binder;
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
                    String text = "Cannot join %s: %s. Is `fracas serve` running there?";
                    throw new FracasException(text.formatted(server, cause(lost)));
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
            // After one read with a timeout, a plain Socket takes three system calls for every read.
            Socket socket = SocketChannel.open().socket();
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
        MessagePacker output = MessagePack.newDefaultPacker(socket.getOutputStream());
        MessageUnpacker input = new MessagePack.UnpackerConfig()
                .withBufferSize(READ_BYTES)
                .newUnpacker(answeringFirst(socket.getInputStream(), output));
        Wire.write(output, hello);
        while (true) {
            try {
                if (!receive(Wire.readMap(input), socket)) {
                    return;
                }
            } catch (MessagePackException error) {
                throw new IOException("it does not speak Fracas's protocol", error);
            }
        }
    }

    /** A read comes only when every whole message has been dealt with, which is the time to answer. */
    private InputStream answeringFirst(InputStream input, MessagePacker output) {
        return new FilterInputStream(input) {
            @Override
            public int read(byte[] buffer, int offset, int room) throws IOException {
                player.answer(output);
                output.flush();
                int count = in.read(buffer, offset, room);
                if (count < 0) {
                    throw new EOFException("the server closed the connection");
                }
                return count;
            }
        };
    }

    /** Tells whether to go on. */
    private boolean receive(Map<String, Object> message, Socket socket) throws IOException, FracasException {
        String type = String.valueOf(message.get("type"));
        if (type.equals("welcome")) {
            socket.setSoTimeout(0);
            welcomed(binder.bind(message, Welcome.class));
        } else if (type.equals("error")) {
            Complaint complaint = binder.bind(message, Complaint.class);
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
        if (latest.signIn() != null) {
            System.err.println("fracas: sign in to see what it senses and draws: " + latest.signIn());
        }
        if (latest.token() != null) {
            hello.keptToken = latest.token();
            System.err.println("fracas: " + tokenFile.write(latest.token()));
        }
    }
}
