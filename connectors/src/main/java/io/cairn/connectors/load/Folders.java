package io.cairn.connectors.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Clears away scratch folders. */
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
}
