package io.cairn.connectors.files;

import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;

/** A download that fails if it is cut short, which the JDK's HTTP client would take for its end. */
final class WholeBody extends InputStream {
    private final InputStream body;
    private long left;

    WholeBody(InputStream body, long length) {
        this.body = body;
        this.left = length;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = body.read(bytes, offset, length);
        if (count < 0 && left > 0) {
            throw new SocketException("the connection was cut before the end of the file");
        }
        left -= Math.max(0, count);
        return count;
    }

    /** A gzip reader looks for a further member only if this is above zero. */
    @Override
    public int available() {
        return (int) Math.max(0, Math.min(1, left));
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
