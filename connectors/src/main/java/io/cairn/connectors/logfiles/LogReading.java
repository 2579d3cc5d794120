package io.cairn.connectors.logfiles;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.history.HistoryRequest;
import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.history.LoggedStatement.Client;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One reading of some files, each from its bookmark. */
final class LogReading {
    private static final String STREAM = "file:";

    private final HistoryRequest request;
    private final HistorySink sink;
    private final Outcomes outcomes;
    private final Times times = new Times();
    private final Map<String, Bookmark> bookmarks = new HashMap<>();
    private final Set<String> moved = new HashSet<>();
    private long statements;

    LogReading(HistoryRequest request, HistorySink sink) {
        this.request = request;
        this.sink = sink;
        this.outcomes = new Outcomes(sink);
        request.positions().forEach((stream, position) -> {
            if (stream.startsWith(STREAM)) {
                bookmarks.put(stream, Bookmark.parse(position));
            }
        });
    }

    void read(LogFile file) throws IOException {
        List<Map.Entry<String, Bookmark>> alike = bookmarks.entrySet().stream()
                .filter(entry -> file.startsLike(entry.getValue()))
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().lineStart()))
                .toList();
        if (alike.stream().anyMatch(entry -> entry.getValue().stamp().equals(file.stamp()))) {
            return;
        }
        boolean earlierCopy = false;
        for (Map.Entry<String, Bookmark> entry : alike) {
            Bookmark bookmark = entry.getValue();
            try (Lines lines = file.linesFrom(bookmark.lineStart(), bookmark.lineNumber())) {
                Line last = lines.next();
                if (last != null && bookmark.marks(last)) {
                    new FileReading(file, entry.getKey()).read(lines, last);
                    return;
                }
                earlierCopy |= last == null || !last.ended();
            }
        }
        if (earlierCopy) {
            sink.notice(
                    "an earlier copy of a log that has been read", file.path().toString(), 1);
            return;
        }
        try (Lines lines = file.linesFrom(0, 1)) {
            new FileReading(file, STREAM + Bookmark.digest(file.path() + " " + file.stamp() + " " + bookmarks.size()))
                    .read(lines, null);
        }
    }

    /** Hands over what is held back, and then the positions. */
    void settle() {
        outcomes.drain();
        moved.forEach(stream ->
                sink.reached(stream, requireNonNull(bookmarks.get(stream)).toPosition()));
        moved.clear();
    }

    private final class FileReading implements Records {
        private final LogFile file;
        private final String stream;
        private long beforeWindow;

        FileReading(LogFile file, String stream) {
            this.file = file;
            this.stream = stream;
        }

        void read(Lines lines, @Nullable Line resumedAfter) throws IOException {
            Line last = resumedAfter;
            boolean readWhole = false;
            try {
                for (Line next = readRecord(lines); next != null; next = readRecord(lines)) {
                    last = next;
                    if (sink.wantsPosition()) {
                        mark(last, false);
                        settle();
                        sink.checkpoint();
                    }
                }
                Line unread = lines.peek();
                readWhole = unread == null;
                if (unread != null) {
                    sink.notice(
                            statements >= request.limit()
                                    ? HistoryRequest.LIMIT_REACHED
                                    : "the log ends in an unfinished record, which is left for the next crawl",
                            placeOf(unread),
                            1);
                }
            } finally {
                if (last != null) {
                    mark(last, readWhole);
                }
                if (beforeWindow > 0) {
                    sink.notice(
                            "statements older than query_log_duration were left out",
                            file.path().toString(),
                            beforeWindow);
                }
            }
        }

        private @Nullable Line readRecord(Lines lines) throws IOException {
            return statements < request.limit() ? file.layout().read(lines, this) : null;
        }

        private void mark(Line last, boolean readWhole) {
            bookmarks.put(stream, file.bookmarkAt(last, readWhole));
            moved.add(stream);
        }

        @Override
        public void add(Event event, String text, String written, Client client, Line line) {
            Instant time = written.isBlank() ? file.modified() : times.parse(written);
            if (time == null) {
                sink.notice(
                        "a time is unclear, so the file's own is used; write times as 2024-02-01 17:30:00",
                        placeOf(line),
                        1);
                time = file.modified();
            }
            boolean isStatement = event == Event.STARTED || event == Event.SUCCEEDED || event == Event.FAILED;
            if (request.since() != null && time.isBefore(request.since())) {
                beforeWindow += isStatement ? 1 : 0;
                return;
            }
            statements += isStatement ? 1 : 0;
            outcomes.add(event, LoggedStatement.of(file.layout().witness(), text, time, client));
        }

        @Override
        public void malformed(String reason, Line line) {
            sink.malformed(reason, placeOf(line));
        }

        private String placeOf(Line line) {
            return file.path() + ":" + line.number();
        }
    }
}
