package io.cairn.crawler.deep;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.spi.Session;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.runs.RunContext;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A few sessions with the source, each with its own thread. */
final class Readers implements AutoCloseable {
    private final List<Reader> readers = new ArrayList<>();
    private final AtomicBoolean stopped = new AtomicBoolean();
    private @Nullable String refusal;

    private Readers() {}

    /** The first session is the caller's. If the source refuses further ones, fewer do the work. */
    static Readers open(Session first, Supplier<Session> connect, int count) {
        Readers opened = new Readers();
        opened.readers.add(new Reader(first, false, connect));
        try {
            while (opened.readers.size() < count) {
                opened.readers.add(new Reader(connect.get(), true, connect));
            }
        } catch (CairnException e) {
            opened.refusal = e.getMessage();
        }
        return opened;
    }

    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    /**
     * Gives each turn to the reader that had it before, or else to the first that is free. If the work throws, no
     * further turn is begun.
     */
    void forEach(List<Turn> turns, BiConsumer<Reader, Turn> work) {
        Set<Turn> untaken = new LinkedHashSet<>(turns);
        readers.forEach(reader -> reader.taken().forEach(untaken::remove));
        Queue<Turn> free = new ConcurrentLinkedQueue<>(untaken);
        stopped.set(false);
        ExecutorService threads = Executors.newFixedThreadPool(readers.size());
        try {
            List<Callable<Boolean>> tasks = readers.stream()
                    .<Callable<Boolean>>map(reader -> () -> drain(reader, free, work))
                    .toList();
            for (Future<Boolean> task : threads.invokeAll(tasks)) {
                task.get();
            }
        } catch (ExecutionException e) {
            throw RunContext.explain(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            stopped.set(true);
            Thread.currentThread().interrupt();
            throw new CairnException(ErrorCode.INTERNAL, "The crawl was stopped. Run it again.", e);
        } finally {
            threads.shutdownNow();
        }
    }

    /** Returns whether the reader came to the end. */
    private boolean drain(Reader reader, Queue<Turn> free, BiConsumer<Reader, Turn> work) {
        try {
            for (int index = 0; !stopped.get(); index++) {
                if (index == reader.taken().size()) {
                    Turn next = free.poll();
                    if (next == null) {
                        return true;
                    }
                    reader.taken().add(next);
                }
                work.accept(reader, reader.taken().get(index));
            }
            return false;
        } catch (RuntimeException | Error e) {
            stopped.set(true);
            throw e;
        }
    }

    @Override
    public void close() {
        readers.forEach(Reader::close);
    }
}
