package io.cairn.crawler.deep;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.RunContext;
import io.cairn.pipelines.runs.StageLog;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/** What both stages report alike: progress, and the datasets that they leave out. Thread-safe. */
final class Tally {
    private final StageLog log;
    private final int total;
    private final AtomicInteger begun = new AtomicInteger();

    /** The counts are shown in the order given here. */
    Tally(StageLog log, int total, String... counts) {
        this.log = log;
        this.total = total;
        log.count("datasets", total);
        Arrays.stream(counts).forEach(name -> log.count(name, 0));
    }

    synchronized void begin(Turn turn) {
        int number = begun.incrementAndGet();
        log.progress(() -> String.format(Locale.ROOT, "%,d of %,d datasets, now %s", number, total, turn.name()));
    }

    void skipped(Turn turn, String reason) {
        log.count("skipped", 1);
        log.note(Note.Kind.SKIPPED, reason, turn.name());
    }

    /** Throws a failure of the store on, since the next dataset would meet it too. */
    void failed(Turn turn, RuntimeException problem) {
        CairnException failure = RunContext.explain(problem);
        if (failure.code() == ErrorCode.STORE_FAILED) {
            throw failure;
        }
        log.count("failed", 1);
        log.note(Note.Kind.FAILED, failure.getMessage(), turn.name());
    }
}
