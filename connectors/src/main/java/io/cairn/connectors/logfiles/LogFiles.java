package io.cairn.connectors.logfiles;

import io.cairn.connectors.history.HistoryRequest;
import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.history.Visibility;
import io.cairn.core.CairnException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;

/** The history in log files: PostgreSQL's stderr, csvlog and jsonlog, and CSV or JSON Lines with a query in each record. */
public final class LogFiles implements QueryHistory {
    private static final String UNKNOWN_LAYOUT =
            "not a PostgreSQL log in English, nor CSV or JSON Lines with a column named query";

    private final List<Path> paths;

    private LogFiles(List<Path> paths) {
        this.paths = paths;
    }

    /**
     * The files that a path, a folder or a glob now stands for.
     *
     * @throws CairnException if there is none
     */
    public static LogFiles matching(String glob) {
        return new LogFiles(Globs.expand(glob));
    }

    /** As {@link #matching}, for those who must know which files will be read. */
    public static List<Path> pathsMatching(String glob) {
        return Globs.expand(glob);
    }

    @Override
    public Visibility read(HistoryRequest request, HistorySink sink) {
        List<LogFile> files = new ArrayList<>();
        List<Path> unknown = new ArrayList<>();
        int failures = 0;
        for (Path path : paths) {
            try {
                LogFile file = new LogFile(path);
                if (file.recognise()) {
                    files.add(file);
                } else if (!file.isBlank() && !(file.isJustBegun() && paths.size() > 1)) {
                    unknown.add(path);
                }
            } catch (IOException e) {
                sink.failed(explain(e), path.toString());
                failures++;
            }
        }
        // A stray file among logs is worth a note; with no log beside it, the user has named the wrong thing.
        BiConsumer<String, String> report = files.isEmpty() ? sink::failed : sink::malformed;
        unknown.forEach(path -> report.accept(UNKNOWN_LAYOUT, path.toString()));
        if (files.isEmpty()) {
            return Visibility.none("No file of the query log holds a record that can be read.");
        }
        files.sort(Comparator.comparing(LogFile::start).thenComparing(LogFile::path));
        LogReading reading = new LogReading(request, sink);
        for (LogFile file : files) {
            try {
                reading.read(file);
            } catch (IOException e) {
                sink.failed(explain(e), file.path().toString());
                failures++;
            }
        }
        reading.settle();
        return failures == 0 ? Visibility.ALL : Visibility.some("Some files of the query log could not be read.");
    }

    private static String explain(IOException problem) {
        if (problem instanceof AccessDeniedException) {
            return "no permission to read the log file";
        }
        if (problem instanceof NoSuchFileException) {
            return "the log file was moved during the crawl";
        }
        return problem instanceof EOFException
                ? "the gzip file is cut short"
                : "the log file cannot be read: " + problem.getMessage();
    }
}
