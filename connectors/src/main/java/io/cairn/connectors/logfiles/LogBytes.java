package io.cairn.connectors.logfiles;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** Opens a file as bytes in which ASCII is itself: unzipped, with no byte order mark, and recoded if it is UTF-16. */
final class LogBytes {
    private static final int BUFFER = 1 << 16;

    private LogBytes() {}

    static InputStream open(Path file) throws IOException {
        InputStream bytes = new BufferedInputStream(Files.newInputStream(file));
        try {
            if (startsWith(bytes, 0x1F, 0x8B)) {
                bytes = new BufferedInputStream(new GZIPInputStream(bytes, BUFFER));
            }
            return recoded(bytes);
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    private static InputStream recoded(InputStream bytes) throws IOException {
        if (startsWith(bytes, 0xEF, 0xBB, 0xBF)) {
            bytes.skipNBytes(3);
            return bytes;
        }
        if (startsWith(bytes, 0xFF, 0xFE) || startsWith(bytes, 0xFE, 0xFF)) {
            return new Recoded(bytes, StandardCharsets.UTF_16);
        }
        byte[] start = peek(bytes, 4);
        if (start.length == 4 && (start[0] == 0) != (start[1] == 0) && (start[2] == 0) != (start[3] == 0)) {
            return new Recoded(bytes, start[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE);
        }
        return bytes;
    }

    private static boolean startsWith(InputStream bytes, int... expected) throws IOException {
        byte[] start = peek(bytes, expected.length);
        return Arrays.equals(
                expected,
                IntStream.range(0, start.length)
                        .map(index -> start[index] & 0xFF)
                        .toArray());
    }

    private static byte[] peek(InputStream bytes, int count) throws IOException {
        bytes.mark(count);
        byte[] start = bytes.readNBytes(count);
        bytes.reset();
        return start;
    }

    private static final class Recoded extends InputStream {
        private final Reader text;
        private final char[] characters = new char[BUFFER];
        private ByteBuffer pending = ByteBuffer.allocate(0);

        Recoded(InputStream bytes, Charset charset) {
            text = new InputStreamReader(bytes, charset);
        }

        @Override
        public int read() throws IOException {
            return fill() ? pending.get() & 0xFF : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (!fill()) {
                return -1;
            }
            int count = Math.min(length, pending.remaining());
            pending.get(target, offset, count);
            return count;
        }

        private boolean fill() throws IOException {
            if (!pending.hasRemaining()) {
                int count = Math.max(0, text.read(characters, 0, characters.length - 1));
                if (count > 0 && Character.isHighSurrogate(characters[count - 1])) {
                    count += Math.max(0, text.read(characters, count, 1));
                }
                pending = ByteBuffer.wrap(new String(characters, 0, count).getBytes(StandardCharsets.UTF_8));
            }
            return pending.hasRemaining();
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }
}
