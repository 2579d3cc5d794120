package io.cairn.connectors.iceberg;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.Map;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Reads an object by ranges, and goes on where it was if the connection is cut. */
final class BlobInput extends SeekableInputStream {
    private final BlobRequests requests;
    private final long length;
    private long position;
    private @Nullable InputStream body;

    BlobInput(BlobRequests requests, long length) {
        this.requests = requests;
        this.length = length;
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public void seek(long target) throws IOException {
        if (target != position) {
            close();
            position = target;
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int wanted) throws IOException {
        if (wanted == 0 || position >= length) {
            return wanted == 0 ? 0 : -1;
        }
        for (int tries = 0; tries < BlobRequests.TRIES; tries++) {
            int count = tryRead(bytes, offset, wanted);
            if (count > 0) {
                position += count;
                return count;
            }
            close();
        }
        throw requests.unreachable("the connection was cut");
    }

    private int tryRead(byte[] bytes, int offset, int wanted) {
        try {
            if (body == null) {
                HttpURLConnection answer = requests.send("GET", Map.of("Range", "bytes=" + position + "-"), null);
                body = answer.getInputStream();
                // A proxy may ignore the range.
                body.skipNBytes(answer.getResponseCode() == HttpURLConnection.HTTP_PARTIAL ? 0 : position);
            }
            return body.read(bytes, offset, wanted);
        } catch (IOException e) {
            return -1;
        }
    }

    @Override
    public void close() throws IOException {
        InputStream open = body;
        body = null;
        if (open != null) {
            open.close();
        }
    }
}
