package io.cairn.connectors.logfiles;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.history.LoggedStatement.Client;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file whose layout has been recognised from its first lines. */
final class LogFile {
    private static final int LINES_TO_RECOGNISE = 500;
    private static final int LONGEST_HEADER = 10_000;
    private static final Duration FINISHED_AFTER = Duration.ofMinutes(10);

    private final Path path;
    private final byte[] head;
    private final Instant modified;
    private final String stamp;
    private final Map<Integer, String> headDigests = new HashMap<>();
    private @Nullable Layout layout;
    private Instant start;

    LogFile(Path path) throws IOException {
        this.path = path;
        this.modified = Files.getLastModifiedTime(path).toInstant();
        this.stamp = Files.size(path) + "@" + modified;
        try (InputStream bytes = LogBytes.open(path)) {
            this.head = bytes.readNBytes(Bookmark.LONGEST_HEAD);
        }
        this.start = modified;
    }

    /** False if it has no layout that is known. */
    boolean recognise() throws IOException {
        try (Lines lines = linesFrom(0, 1)) {
            for (Line line = lines.next(); line != null && line.number() <= LINES_TO_RECOGNISE; line = lines.next()) {
                layout = layoutOf(line).orElse(null);
                if (layout != null) {
                    lines.giveBack(List.of(line));
                    findStart(layout, lines);
                    return true;
                }
            }
        }
        return false;
    }

    private Optional<Layout> layoutOf(Line line) {
        boolean finished = modified.isBefore(Instant.now().minus(FINISHED_AFTER));
        return JsonLayout.fitting(line.text())
                .or(() -> CsvLogLayout.fitting(line.text()))
                .or(() -> line.text().length() > LONGEST_HEADER ? Optional.empty() : CsvLayout.withHeader(line))
                .or(() -> StderrLayout.fits(line.text()) ? Optional.of(new StderrLayout(finished)) : Optional.empty());
    }

    private void findStart(Layout found, Lines lines) throws IOException {
        List<Instant> times = new ArrayList<>();
        Records firstTime = new Records() {
            @Override
            public void add(Event event, String text, String time, Client client, Line line) {
                Optional.ofNullable(new Times().parse(time)).ifPresent(times::add);
            }

            @Override
            public void malformed(String reason, Line line) {
                // It is reported when the file is read.
            }
        };
        Line last = found.read(lines, firstTime);
        while (times.isEmpty() && last != null && last.number() < LINES_TO_RECOGNISE) {
            last = found.read(lines, firstTime);
        }
        start = times.isEmpty() ? modified : times.get(0);
    }

    /** Whether it holds less than one whole line. */
    boolean isJustBegun() {
        return head.length < Bookmark.LONGEST_HEAD && (isBlank() || (!has('\n') && !has('\r')));
    }

    boolean isBlank() {
        return new String(head, StandardCharsets.ISO_8859_1).isBlank();
    }

    Lines linesFrom(long offset, long number) throws IOException {
        return Lines.open(path, lineEnd(), offset, number);
    }

    private boolean has(char character) {
        return IntStream.range(0, head.length).anyMatch(index -> head[index] == character);
    }

    /** The first line tells, since a quoted query further down may have line ends of another kind. */
    private byte lineEnd() {
        for (int index = 1; index < head.length && head[index] != '\n'; index++) {
            if (head[index - 1] == '\r' && head[index] != '\r') {
                return '\r';
            }
        }
        return '\n';
    }

    boolean startsLike(Bookmark bookmark) {
        return bookmark.headLength() <= head.length
                && headDigests
                        .computeIfAbsent(bookmark.headLength(), length -> Bookmark.digest(head, length))
                        .equals(bookmark.headDigest());
    }

    Bookmark bookmarkAt(Line last, boolean readWhole) {
        return Bookmark.at(last, head, readWhole ? stamp : "");
    }

    Layout layout() {
        return requireNonNull(layout);
    }

    Path path() {
        return path;
    }

    String stamp() {
        return stamp;
    }

    Instant modified() {
        return modified;
    }

    /** The time of its first statement, by which rotated files are put in order whatever their names. */
    Instant start() {
        return start;
    }
}
