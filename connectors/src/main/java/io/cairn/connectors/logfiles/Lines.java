package io.cairn.connectors.logfiles;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a file's lines. One that is not UTF-8 is read as Windows-1252. */
final class Lines implements Closeable {
    /** The most characters in a record. A longer line is cut just after that many. */
    static final int LONGEST = 16_000_000;

    static final String TOO_LONG = "longer than 16 million characters";

    private final InputStream bytes;
    private final byte[] buffer = new byte[1 << 16];
    private final Deque<Line> returned = new ArrayDeque<>();
    private final byte lineEnd;
    private int position;
    private int filled;
    private long offset;
    private long number;

    private Lines(InputStream bytes, byte lineEnd, long offset, long number) {
        this.bytes = bytes;
        this.lineEnd = lineEnd;
        this.offset = offset;
        this.number = number;
    }

    /** Starts at the line that has this offset and number; there is no line if the file is shorter. */
    static Lines open(Path file, byte lineEnd, long offset, long number) throws IOException {
        InputStream bytes = LogBytes.open(file);
        try {
            bytes.skipNBytes(offset);
            return new Lines(bytes, lineEnd, offset, number);
        } catch (EOFException shorter) {
            bytes.close();
            return new Lines(InputStream.nullInputStream(), lineEnd, offset, number);
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    @Nullable
    Line next() throws IOException {
        return returned.isEmpty() ? read() : returned.pop();
    }

    @Nullable
    Line peek() throws IOException {
        Line line = next();
        if (line != null) {
            returned.push(line);
        }
        return line;
    }

    /** Has these lines, the last ones read, come again. */
    void giveBack(List<Line> lines) {
        for (int index = lines.size() - 1; index >= 0; index--) {
            returned.push(lines.get(index));
        }
    }

    private @Nullable Line read() throws IOException {
        long start = offset;
        ByteArrayOutputStream pieces = null;
        while (position < filled || fill()) {
            int from = position;
            int end = from;
            while (end < filled && buffer[end] != lineEnd) {
                end++;
            }
            boolean ended = end < filled;
            position = ended ? end + 1 : end;
            offset += position - from;
            if (ended && pieces == null) {
                return new Line(decode(buffer, from, end), number++, start, true);
            }
            pieces = pieces == null ? new ByteArrayOutputStream() : pieces;
            pieces.write(buffer, from, Math.min(end - from, LONGEST + 1 - pieces.size()));
            if (ended) {
                return new Line(decode(pieces.toByteArray(), 0, pieces.size()), number++, start, true);
            }
        }
        return pieces == null ? null : new Line(decode(pieces.toByteArray(), 0, pieces.size()), number++, start, false);
    }

    private boolean fill() throws IOException {
        position = 0;
        filled = Math.max(0, bytes.read(buffer));
        return filled > 0;
    }

    private static String decode(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && bytes[end - 1] == '\r') {
            end--;
        }
        String text = new String(bytes, from, end - from, StandardCharsets.UTF_8);
        if (text.indexOf('\uFFFD') >= 0) {
            return new String(bytes, from, end - from, Charset.forName("windows-1252"));
        }
        // Files that were joined keep their byte order marks.
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
