package fracas;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Unlike a BufferedReader, it gives all the lines that have arrived, and never waits for one more. */
final class Lines {
    private final InputStream input;
    private byte[] buffer = new byte[1 << 17];
    private int filled;

    Lines(InputStream input) {
        this.input = input;
    }

    String[] read() throws IOException {
        if (filled == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * filled);
        }
        int count = input.read(buffer, filled, buffer.length - filled);
        if (count < 0) {
            throw new EOFException("the server closed the connection");
        }
        filled += count;
        int whole = filled;
        while (whole > 0 && buffer[whole - 1] != '\n') {
            whole--;
        }
        String text = new String(buffer, 0, whole, StandardCharsets.UTF_8);
        filled -= whole;
        System.arraycopy(buffer, whole, buffer, 0, filled);
        return whole == 0 ? new String[0] : text.split("\n");
    }
}
