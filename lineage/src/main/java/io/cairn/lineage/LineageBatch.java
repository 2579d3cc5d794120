package io.cairn.lineage;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.lineage.batch.Answerer;
import io.cairn.lineage.batch.BatchRun;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.List;

/** Answers requests in JSON Lines, as {@code docs/sql-lineage.md} describes them. Immutable. */
public final class LineageBatch {
    private final int threads;
    private final boolean caches;

    private LineageBatch(int threads, boolean caches) {
        this.threads = threads;
        this.caches = caches;
    }

    /** How many lines were answered, and how many of the answers were partial or errors. */
    public record Summary(long answers, long partial, long errors) {}

    /** One thread, with the cache on. */
    public static LineageBatch create() {
        return new LineageBatch(1, true);
    }

    public LineageBatch withThreads(int count) {
        if (count < 1) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "The number of threads must be at least 1, not " + count);
        }
        return new LineageBatch(count, caches);
    }

    public LineageBatch withCache(boolean enabled) {
        return new LineageBatch(threads, enabled);
    }

    /**
     * Writes one answer for each line that is not blank, in order and in bounded memory. A bad line gets an answer
     * with an error. Flushes the writer whenever the reader has nothing ready, and closes neither.
     */
    public Summary run(Reader requests, Writer answers) throws IOException {
        return new BatchRun(new Answerer(caches), threads, answers).answerAll(requests);
    }

    /** Writes the answer line for statements that the caller has analysed, such as those of one file. */
    public static void writeAnswer(String id, List<StatementLineage> statements, Writer answer) throws IOException {
        answer.write(Answerer.answerLine(id, statements));
    }
}
