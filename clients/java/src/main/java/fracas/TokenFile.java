package fracas;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** Keeps the token that a server issues when a join code claims a name. Every client uses these files. */
final class TokenFile {
    private final String name;
    private final Path path;

    TokenFile(Address server, String name) {
        // Java's own idea of the home folder ignores HOME, which the other clients follow.
        String user = System.getProperty("user.home");
        if (!System.getProperty("os.name").startsWith("Windows")) {
            user = Client.variable("HOME", user);
        }
        String home = Client.variable("FRACAS_HOME", Path.of(user, ".fracas").toString());
        this.name = name;
        path = Path.of(home, "tokens", escaped(server.host()) + "_" + server.port() + "_" + escaped(name));
    }

    /** Null if there is none. */
    String read() {
        try {
            return Files.readString(path).strip();
        } catch (IOException error) {
            return null;
        }
    }

    /** Gives a line to show the user. If the token cannot be saved, that is their only copy. */
    String write(String token) {
        try {
            Files.createDirectories(path.getParent(), permissions("rwx------"));
            if (Files.notExists(path)) {
                Files.createFile(path, permissions("rw-------"));
            }
            Files.writeString(path, token + "\n");
            return "The name %s is yours. Its token is kept in %s.".formatted(name, path);
        } catch (IOException error) {
            return "The name %s is yours, but its token could not be saved (%s). Keep it: %s"
                    .formatted(name, error, token);
        }
    }

    private FileAttribute<?>[] permissions(String bits) {
        if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return new FileAttribute<?>[0];
        }
        FileAttribute<?> posix = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(bits));
        return new FileAttribute<?>[] {posix};
    }

    private static String escaped(String text) {
        StringBuilder escaped = new StringBuilder();
        for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
            boolean safe = unit > 0 && Character.isLetterOrDigit(unit) || unit == '.' || unit == '-';
            escaped.append(safe ? Character.toString(unit) : "%%%02X".formatted(unit));
        }
        return escaped.toString();
    }
}
