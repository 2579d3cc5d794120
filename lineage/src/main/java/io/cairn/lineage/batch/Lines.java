package io.cairn.lineage.batch;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Reads lines, and keeps only the start of one that is too long. */
final class Lines {
    static final int MAX_LENGTH = 32_000_000;

    private static final int KEPT_WHEN_TOO_LONG = 4096;

    private final Reader reader;
    private final char[] buffer = new char[1 << 16];
    private int position;
    private int limit;

    Lines(Reader reader) {
        this.reader = reader;
    }

    record Line(String text, boolean truncated) {}

    /** Whether reading on is unlikely to wait. */
    boolean isReady() throws IOException {
        return position < limit || reader.ready();
    }

    /** The next line without its line feed or byte order mark, or null at the end. */
    @Nullable
    Line next() throws IOException {
        StringBuilder start = new StringBuilder(0);
        boolean truncated = false;
        while (position < limit || fill()) {
            int from = position;
            int end = from;
            while (end < limit && buffer[end] != '\n') {
                end++;
            }
            position = Math.min(limit, end + 1);
            if (end < limit && start.length() == 0) {
                return line(new String(buffer, from, end - from), false);
            }
            if (!truncated && start.length() + end - from > MAX_LENGTH) {
                truncated = true;
                start.setLength(KEPT_WHEN_TOO_LONG);
            } else if (!truncated) {
                start.append(new String(buffer, from, end - from));
            }
            if (end < limit) {
                break;
            }
        }
        return start.length() == 0 ? null : line(start.toString(), truncated);
    }

    private static Line line(String text, boolean truncated) {
        return new Line(text.startsWith("\uFEFF") ? text.substring(1) : text, truncated);
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = Math.max(0, reader.read(buffer));
        return limit > 0;
    }
}
