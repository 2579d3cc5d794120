package io.cairn.lineage.batch;

import io.cairn.core.CairnException;
import io.cairn.lineage.LineageBatch.Summary;
import io.cairn.lineage.SqlAnalyzer;
import io.cairn.lineage.StatementLineage;
import java.io.CharArrayWriter;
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
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Answers a stream of requests in chunks, a few at a time, and writes the chunks in their order. */
public final class BatchRun {
    private static final int CHUNK_CHARACTERS = 1 << 16;
    private static final long MAX_PENDING_CHARACTERS = 8 << 20;
    private static final JsonFactory JSON =
            JsonFactory.builder().rootValueSeparator("").build();

    private final SqlAnalyzer analyzer;
    private final int threads;
    private final Writer output;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private long pendingCharacters;
    private Summary total = new Summary(0, 0, 0);

    public BatchRun(SqlAnalyzer analyzer, int threads, Writer output) {
        this.analyzer = analyzer;
        this.threads = threads;
        this.output = output;
    }

    public static String answerLine(String id, List<StatementLineage> statements) {
        return render(0, writer -> writer.write(id, true, statements, null))
                .text()
                .toString();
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
                drain(waits ? 0 : 4L * (threads - 1));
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
        Supplier<Answers> work = () -> render(
                2 * Math.min(characters, CHUNK_CHARACTERS), writer -> chunk.forEach(line -> answer(line, writer)));
        pending.add(new Pending(CompletableFuture.supplyAsync(work, executor), characters));
        pendingCharacters += characters;
    }

    private void drain(long chunksLeft) throws IOException {
        while (pending.size() > chunksLeft || pendingCharacters > MAX_PENDING_CHARACTERS) {
            Pending oldest = pending.remove();
            pendingCharacters -= oldest.characters();
            Answers answers = oldest.answers().join();
            answers.text().writeTo(output);
            Summary added = answers.summary();
            total = new Summary(
                    total.answers() + added.answers(),
                    total.partial() + added.partial(),
                    total.errors() + added.errors());
        }
    }

    private void answer(Lines.Line line, AnswerWriter writer) {
        Request request = Request.read(line, JSON);
        List<StatementLineage> statements = List.of();
        String error = null;
        try {
            statements = request.analyze(analyzer);
        } catch (CairnException rejected) {
            error = rejected.getMessage();
        } catch (RuntimeException defect) {
            error = "internal error: " + defect.getClass().getSimpleName();
        }
        writer.write(request.id(), request.idIsText(), statements, error);
    }

    private static Answers render(int expectedLength, Consumer<AnswerWriter> content) {
        CharArrayWriter text = new CharArrayWriter(expectedLength);
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            AnswerWriter writer = new AnswerWriter(json);
            content.accept(writer);
            return new Answers(text, writer.summary());
        }
    }

    private record Pending(CompletableFuture<Answers> answers, int characters) {}

    private record Answers(CharArrayWriter text, Summary summary) {}
}
