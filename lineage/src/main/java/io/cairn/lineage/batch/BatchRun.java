package io.cairn.lineage.batch;

import io.cairn.lineage.LineageBatch.Summary;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Answers a stream of requests in chunks, a few at a time, and writes the chunks in their order. */
public final class BatchRun {
    private static final int CHUNK_CHARACTERS = 1 << 15;
    private static final int CHUNKS_PER_EXTRA_THREAD = 8;
    private static final long MAX_PENDING_CHARACTERS = 8 << 20;

    private final Answerer answerer;
    private final int threads;
    private final Writer output;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private long pendingCharacters;
    private Summary total = new Summary(0, 0, 0);

    public BatchRun(Answerer answerer, int threads, Writer output) {
        this.answerer = answerer;
        this.threads = threads;
        this.output = output;
    }

    public Summary answerAll(Reader input) throws IOException {
        if (threads == 1) {
            return answerAll(new Lines(input), Runnable::run);
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            return answerAll(new Lines(input), pool);
        } finally {
            pool.shutdownNow();
        }
    }

    private Summary answerAll(Lines lines, Executor executor) throws IOException {
        List<Lines.Line> chunk = new ArrayList<>();
        int characters = 0;
        for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
            if (!line.text().isBlank()) {
                chunk.add(line);
                characters += line.text().length();
            }
            boolean waits = !lines.isReady();
            if (waits || characters >= CHUNK_CHARACTERS) {
                submit(chunk, characters, executor);
                chunk = new ArrayList<>();
                characters = 0;
                drain(waits ? 0 : CHUNKS_PER_EXTRA_THREAD * (threads - 1L));
            }
            if (waits) {
                output.flush();
            }
        }
        submit(chunk, characters, executor);
        drain(0);
        output.flush();
        return total;
    }

    private void submit(List<Lines.Line> chunk, int characters, Executor executor) {
        pending.add(new Pending(CompletableFuture.supplyAsync(() -> answer(chunk), executor), characters));
        pendingCharacters += characters;
    }

    private Answers answer(List<Lines.Line> chunk) {
        Answers answers = new Answers(Math.min(2 * CHUNK_CHARACTERS, 2048 * chunk.size()));
        chunk.forEach(line -> answerer.answer(line, answers));
        return answers;
    }

    private void drain(long chunksLeft) throws IOException {
        while (pending.size() > chunksLeft || pendingCharacters > MAX_PENDING_CHARACTERS) {
            Pending oldest = pending.remove();
            pendingCharacters -= oldest.characters();
            Answers answers = oldest.answers().join();
            output.write(answers.text());
            total = answers.addedTo(total);
        }
    }

    private record Pending(CompletableFuture<Answers> answers, int characters) {}
}
