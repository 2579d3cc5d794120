package io.cairn.app.output;

import io.cairn.pipelines.runs.Progress;
import java.time.Duration;
import java.util.function.Supplier;

/** Live progress: one line that is redrawn for a person, or a line now and then for a log. */
public final class ProgressLine implements Progress, AutoCloseable {
    private static final String ERASE = "\r\u001b[K";
    private static final int WIDTH = 78;

    private final Terminal terminal;
    private final long pauseNanos;
    private String stage = "";
    private String lastText = "";
    private long lastShown;

    public ProgressLine(Terminal terminal) {
        this.terminal = terminal;
        this.pauseNanos =
                Duration.ofMillis(terminal.interactive() ? 100 : 1_000).toNanos();
    }

    @Override
    public synchronized void report(String currentStage, Supplier<String> activity) {
        long now = System.nanoTime();
        if (currentStage.equals(stage) && now - lastShown < pauseNanos) {
            return;
        }
        stage = currentStage;
        lastShown = now;
        String text = stage + ": " + activity.get();
        if (terminal.interactive()) {
            terminal.err().append(ERASE).append(Words.excerpt(text, WIDTH)).flush();
        } else if (!text.equals(lastText)) {
            terminal.note(text);
        }
        lastText = text;
    }

    @Override
    public synchronized void close() {
        if (terminal.interactive() && !stage.isEmpty()) {
            terminal.err().append(ERASE).flush();
        }
    }
}
