package io.cairn.connectors.load;

import static java.util.Objects.requireNonNull;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Makes and clears away folders. */
public final class Folders {
    private Folders() {}

    /** Deletes a folder and all in it, as far as it can, without following links. */
    public static void delete(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            // It was never made, or another process is clearing it too.
        }
    }

    /** Makes the folder for a file that is about to be written. */
    public static void createParent(Path file) {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        } catch (IOException e) {
            throw new CairnException(
                    ErrorCode.TARGET_FAILED,
                    "Cannot make the folder for " + file + ". Check the path and its permissions.",
                    e);
        }
    }
}
