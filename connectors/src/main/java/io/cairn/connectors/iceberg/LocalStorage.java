package io.cairn.connectors.iceberg;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** Files on this machine. They keep the location they were asked for by, and are on disk once closed. */
final class LocalStorage implements FileIO {
    private static final long serialVersionUID = 1;

    @Override
    public InputFile newInputFile(String location) {
        return new LocalFile(location, Lakehouse.localPath(location));
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new LocalFile(location, Lakehouse.localPath(location));
    }

    @Override
    public void deleteFile(String location) {
        try {
            Files.deleteIfExists(Lakehouse.localPath(location));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record LocalFile(String location, Path path) implements InputFile, OutputFile {
        @Override
        public long getLength() {
            return existing().getLength();
        }

        @Override
        public SeekableInputStream newStream() {
            return existing().newStream();
        }

        private InputFile existing() {
            if (!exists()) {
                throw new NotFoundException("the file %s is missing", location);
            }
            return org.apache.iceberg.Files.localInput(path.toFile());
        }

        @Override
        public boolean exists() {
            return Files.isRegularFile(path);
        }

        @Override
        public PositionOutputStream create() {
            return open(StandardOpenOption.CREATE_NEW);
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return open(StandardOpenOption.CREATE);
        }

        private PositionOutputStream open(StandardOpenOption creation) {
            try {
                Files.createDirectories(requireNonNull(path.getParent()));
                return new FileOutput(
                        FileChannel.open(
                                path, creation, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING),
                        () -> {});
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
