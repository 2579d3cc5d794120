package io.cairn.connectors.logfiles;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's plain log: a prefix, a severity and a message, whose further lines are indented. */
final class StderrLayout implements Layout {
    private static final List<String> SEVERITIES = List.of(
            "LOG",
            "STATEMENT",
            "ERROR",
            "DETAIL",
            "HINT",
            "CONTEXT",
            "QUERY",
            "LOCATION",
            "FATAL",
            "PANIC",
            "WARNING",
            "NOTICE",
            "INFO",
            "DEBUG",
            "BACKTRACE");
    private static final Pattern SQLSTATE = Pattern.compile("[0-9A-Z]{5}: ");
    private static final int LONGEST_PREFIX = 1000;

    private record Start(String prefix, String severity, String message) {}

    private final LinePrefixes prefixes = new LinePrefixes();
    private final boolean finished;

    /** @param finished whether the file is no longer written to, so that a last line without an end is whole */
    StderrLayout(boolean finished) {
        this.finished = finished;
    }

    static boolean fits(String line) {
        return start(line) != null;
    }

    @Override
    public String witness() {
        return "stderr";
    }

    @Override
    public @Nullable Line read(Lines lines, Records records) throws IOException {
        Line first = lines.next();
        if (first == null) {
            return null;
        }
        Start start = start(first.text());
        StringBuilder message = new StringBuilder(start == null ? "" : start.message());
        Line last = first;
        while (continues(lines.peek())) {
            last = requireNonNull(lines.next());
            if (message.length() < Lines.LONGEST) {
                message.append('\n')
                        .append(
                                last.text(),
                                last.text().startsWith("\t") ? 1 : 0,
                                last.text().length());
            }
        }
        if (!last.ended() && !finished && !last.text().endsWith(";")) {
            lines.giveBack(List.of(first));
            return null;
        }
        if (start == null) {
            if (!first.text().isBlank()) {
                records.malformed("not a line of a PostgreSQL log", first);
            }
        } else if (start.prefix().length() + message.length() + LONGEST_PREFIX > Lines.LONGEST) {
            records.malformed(Lines.TOO_LONG, first);
        } else {
            LinePrefixes.Prefix prefix = prefixes.read(start.prefix(), start.message());
            ServerMessages.read(
                    start.severity(), message.toString(), "", prefix.time(), prefix.client(), first, records);
        }
        return last;
    }

    /** An editor may have turned the tab into spaces, or trimmed it from an empty line. */
    private static boolean continues(@Nullable Line line) {
        return line != null
                && (line.text().isEmpty()
                        || line.text().charAt(0) == '\t'
                        || (line.text().charAt(0) == ' ' && !fits(line.text())));
    }

    private static @Nullable Start start(String line) {
        for (int colon = line.indexOf(": ");
                colon >= 0 && colon < LONGEST_PREFIX;
                colon = line.indexOf(": ", colon + 1)) {
            for (String severity : SEVERITIES) {
                if (line.startsWith(severity, colon - severity.length())) {
                    String message = line.substring(colon + 2).stripLeading();
                    boolean verbose = message.startsWith(": ", 5)
                            && SQLSTATE.matcher(message).lookingAt();
                    return new Start(
                            line.substring(0, colon - severity.length()), severity, message.substring(verbose ? 7 : 0));
                }
            }
        }
        return null;
    }
}
