package io.cairn.connectors.iceberg;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.apache.iceberg.io.PositionOutputStream;

/** Writes a file on this machine, which is on disk once closed. */
final class FileOutput extends PositionOutputStream {
    private final FileChannel channel;
    private final OutputStream buffer;
    private final Runnable whenWritten;
    private long position;

    FileOutput(FileChannel channel, Runnable whenWritten) {
        this.channel = channel;
        this.buffer = new BufferedOutputStream(Channels.newOutputStream(channel));
        this.whenWritten = whenWritten;
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public void write(int value) throws IOException {
        buffer.write(value);
        position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        buffer.write(bytes, offset, length);
        position += length;
    }

    @Override
    public void close() throws IOException {
        if (channel.isOpen()) {
            try (channel) {
                buffer.flush();
                channel.force(false);
            }
            whenWritten.run();
        }
    }
}
