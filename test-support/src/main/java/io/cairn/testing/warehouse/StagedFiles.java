package io.cairn.testing.warehouse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files in stages and volumes, and which of them each table has loaded. */
final class StagedFiles {
    private final Path root;
    private final Set<List<Object>> loaded = ConcurrentHashMap.newKeySet();

    StagedFiles() {
        try {
            this.root = Files.createTempDirectory("cairn-stand-in").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void createStage(List<String> stage) {
        root.resolve(folder(stage)).toFile().mkdirs();
    }

    /** A file or folder in a stage, which must exist. */
    Path resolve(List<String> stage, String path) {
        Path folder = root.resolve(folder(stage));
        if (!Files.isDirectory(folder)) {
            throw new Refusal(
                    Refusal.Kind.MISSING, "The stage or volume " + stage + " does not exist or not authorized.");
        }
        return folder.resolve(path.replaceFirst("^/", ""));
    }

    private static String folder(List<String> stage) {
        return UUID.nameUUIDFromBytes(Metadata.key(stage).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    /** The files under a path that a table has not loaded yet. */
    List<Path> newTo(List<String> table, Path path) {
        return under(path).stream()
                .filter(file -> !loaded.contains(List.of(Metadata.key(table), file)))
                .toList();
    }

    void markLoaded(List<String> table, List<Path> files) {
        files.forEach(file -> loaded.add(List.of(Metadata.key(table), file)));
    }

    /** What follows FROM to read the files. */
    static String scan(MaskedSql sql, List<Path> files) {
        return files.stream()
                .map(file -> sql.string(file.toString()))
                .collect(Collectors.joining(", ", "read_parquet([", "])"));
    }

    List<Path> all() {
        return under(root);
    }

    static List<Path> under(Path path) {
        return walk(path).stream().filter(Files::isRegularFile).sorted().toList();
    }

    static void delete(Path path) {
        walk(path).stream()
                .sorted(Comparator.reverseOrder())
                .forEach(found -> found.toFile().delete());
    }

    void delete() {
        delete(root);
    }

    private static List<Path> walk(Path path) {
        try (Stream<Path> paths = Files.exists(path) ? Files.walk(path) : Stream.empty()) {
            return paths.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
