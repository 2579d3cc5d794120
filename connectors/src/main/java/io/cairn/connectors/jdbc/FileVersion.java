package io.cairn.connectors.jdbc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The version of a database that lives in a file, from the sizes and times of the file and its write-ahead log. */
public final class FileVersion {
    /** Two writes within one tick of the file system's clock leave the same time, so a newer time proves nothing. */
    private static final Duration FINE_TICK = Duration.ofMillis(50);

    private static final Duration COARSE_TICK = Duration.ofSeconds(2);

    /** A commit is written to the log some time before readers see it. */
    private static final Duration COMMIT_DELAY = Duration.ofSeconds(10);

    private FileVersion() {}

    /** Empty if either was written too lately to tell. The files are not opened, since closing one drops its locks. */
    public static Optional<String> of(Path database, Path log) {
        try {
            BasicFileAttributes file = Files.readAttributes(database, BasicFileAttributes.class);
            boolean coarse = file.lastModifiedTime().toMillis() % 1000 == 0;
            Optional<String> logState = logState(log);
            return settled(file, coarse ? COARSE_TICK : FINE_TICK).flatMap(state -> logState.map(state::concat));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Optional<String> logState(Path log) throws IOException {
        try {
            BasicFileAttributes file = Files.readAttributes(log, BasicFileAttributes.class);
            return file.size() == 0 ? Optional.of("") : settled(file, COMMIT_DELAY);
        } catch (NoSuchFileException e) {
            return Optional.of("");
        }
    }

    private static Optional<String> settled(BasicFileAttributes file, Duration margin) {
        Instant written = file.lastModifiedTime().toInstant();
        return written.plus(margin).isBefore(Instant.now())
                ? Optional.of(file.fileKey() + " " + file.size() + " " + written + ";")
                : Optional.empty();
    }
}
