package io.cairn.catalog.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Semaphore;

/** A lock on a file that keeps out other processes and other threads. The system frees it if the process dies. */
public final class ExclusiveLock implements AutoCloseable {
    /** A file lock belongs to the whole process, so threads take turns here first. */
    private static final Semaphore THIS_PROCESS = new Semaphore(1);

    private final FileChannel channel;

    private ExclusiveLock(FileChannel channel) {
        this.channel = channel;
    }

    /** Waits for the lock. A process holds one at a time. */
    public static ExclusiveLock take(Path file) throws IOException {
        THIS_PROCESS.acquireUninterruptibly();
        FileChannel channel = null;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            channel.lock();
            return new ExclusiveLock(channel);
        } catch (IOException | RuntimeException e) {
            THIS_PROCESS.release();
            if (channel != null) {
                channel.close();
            }
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            THIS_PROCESS.release();
        }
    }
}
