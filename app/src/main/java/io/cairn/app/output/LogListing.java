package io.cairn.app.output;

import io.cairn.pipelines.runs.LogLine;
import java.util.List;
import java.util.Locale;

/** Lines of a run's log. */
public record LogListing(List<LogLine> lines) implements Printable {
    @Override
    public void print(Terminal terminal) {
        lines.forEach(line -> terminal.line(String.format(
                Locale.ROOT, "%-24s %-7s %s", line.time(), line.level(), Terminal.oneLine(line.message()))));
    }

    @Override
    public Object toJson() {
        return lines.stream()
                .map(line -> new JsonObject()
                        .with("time", line.time())
                        .with("level", line.level())
                        .with("message", line.message()))
                .toList();
    }
}
