package io.cairn.connectors.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * Objects in Azure's and Google's storage. Iceberg needs only GET, HEAD, PUT and DELETE of them, which both services take
 * with a token; their SDKs would add Netty and gRPC, and look for credentials on their own.
 */
final class BlobStorage implements FileIO {
    private static final long serialVersionUID = 1;

    private final HashMap<String, String> properties;

    BlobStorage(Map<String, String> properties) {
        this.properties = new HashMap<>(properties);
    }

    private BlobRequests requests(String location) {
        return new BlobRequests(location, BlobUrls.of(location, properties));
    }

    @Override
    public InputFile newInputFile(String location) {
        return newInputFile(location, -1);
    }

    @Override
    public InputFile newInputFile(String location, long length) {
        return new BlobFile(requests(location), length);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new BlobFile(requests(location), -1);
    }

    @Override
    public void deleteFile(String location) {
        try {
            requests(location).send("DELETE", Map.of(), null);
        } catch (NotFoundException e) {
            // It is gone, as was wanted.
        }
    }

    /** The length is negative if it is not known. */
    private record BlobFile(BlobRequests requests, long length) implements InputFile, OutputFile {
        @Override
        public String location() {
            return requests.location();
        }

        @Override
        public long getLength() {
            return length >= 0 ? length : requests.send("HEAD", Map.of(), null).getContentLengthLong();
        }

        @Override
        public boolean exists() {
            try {
                return getLength() >= 0;
            } catch (NotFoundException e) {
                return false;
            }
        }

        @Override
        public SeekableInputStream newStream() {
            return new BlobInput(requests, getLength());
        }

        /** Iceberg gives each file a name of its own, so none can be in the way. */
        @Override
        public PositionOutputStream create() {
            return createOrOverwrite();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            try {
                Path file = Files.createTempFile("cairn-blob", null);
                return new FileOutput(FileChannel.open(file, StandardOpenOption.WRITE), () -> {
                    try {
                        requests.send("PUT", Map.of("Content-Type", "application/octet-stream"), file);
                    } finally {
                        file.toFile().delete();
                    }
                });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public InputFile toInputFile() {
            return this;
        }
    }
}
