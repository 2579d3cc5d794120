package io.cairn.ingest;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.Cancellation;
import io.cairn.connectors.load.LoadSource;
import io.cairn.connectors.load.Scan;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a source on a thread of its own, one batch ahead of the caller. */
final class Reading {
    private static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1;

        Stopped() {
            super(null, null, false, false);
        }
    }

    private @Nullable Batch waiting;
    private @Nullable Throwable failure;
    private boolean ended;
    private boolean stopped;

    private Reading() {}

    /**
     * Gives the batches to the consumer on the calling thread, with their rows numbered, and closes each afterwards.
     *
     * @param consumer answers false when it needs no more
     */
    static void run(LoadSource source, Scan scan, Cancellation cancellation, Predicate<Batch> consumer) {
        Reading reading = new Reading();
        Thread thread = new Thread(() -> reading.produce(source, scan), "cairn-read");
        thread.setDaemon(true);
        thread.start();
        try {
            reading.consume(cancellation, consumer);
        } catch (RuntimeException | Error e) {
            cancellation.cancel();
            throw e;
        } finally {
            reading.stop();
        }
    }

    private void consume(Cancellation cancellation, Predicate<Batch> consumer) {
        long rows = 0;
        for (Batch next = take(); next != null; next = take()) {
            try (Batch batch = next) {
                cancellation.check();
                long before = rows;
                rows += batch.rows();
                batch.numberRows(row -> before + row + 1);
                if (batch.rows() > 0 && !consumer.test(batch)) {
                    return;
                }
            }
        }
    }

    private void produce(LoadSource source, Scan scan) {
        Throwable thrown = null;
        try {
            source.read(scan, this::put);
        } catch (RuntimeException | Error e) {
            thrown = e;
        }
        synchronized (this) {
            failure = thrown;
            ended = true;
            notifyAll();
        }
    }

    private synchronized void put(Batch batch) {
        awaitUntil(() -> waiting == null || stopped);
        if (stopped) {
            batch.close();
            throw new Stopped();
        }
        waiting = batch;
        notifyAll();
    }

    private synchronized @Nullable Batch take() {
        awaitUntil(() -> waiting != null || ended);
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        if (failure instanceof Error error) {
            throw error;
        }
        Batch batch = waiting;
        waiting = null;
        notifyAll();
        return batch;
    }

    private synchronized void stop() {
        stopped = true;
        notifyAll();
        awaitUntil(() -> ended);
        if (waiting != null) {
            waiting.close();
        }
    }

    private synchronized void awaitUntil(BooleanSupplier condition) {
        boolean interrupted = false;
        while (!condition.getAsBoolean()) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
