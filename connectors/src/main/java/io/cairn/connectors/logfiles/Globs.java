package io.cairn.connectors.logfiles;

import static java.util.Objects.requireNonNull;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds the files that a path, a folder or a glob stands for. */
final class Globs {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private Globs() {}

    /** At least one file. A folder stands for the files in it and below it, hidden ones apart. */
    static List<Path> expand(String glob) {
        List<Path> files;
        try {
            files = find(Path.of(glob).toAbsolutePath().normalize());
        } catch (PatternSyntaxException | InvalidPathException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "The query log '" + glob + "' is neither a path nor a glob.", e);
        } catch (IOException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "The query log '" + glob + "' cannot be listed: " + e.getMessage(), e);
        }
        if (files.isEmpty()) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "No readable file matches the query log '" + glob
                            + "'. Give a file, a folder, or a glob in quotes such as 'logs/*.csv'.");
        }
        return files;
    }

    private static List<Path> find(Path pattern) throws IOException {
        if (Files.exists(pattern)) {
            return walk(pattern, Integer.MAX_VALUE, file -> file.equals(pattern) || !isHidden(file));
        }
        Path folder = pattern;
        while (!Files.isDirectory(folder) && WILDCARD.matcher(folder.toString()).find()) {
            folder = requireNonNull(folder.getParent());
        }
        Path base = folder;
        Path rest = base.relativize(pattern);
        String glob = rest.toString().replace(pattern.getFileSystem().getSeparator(), "/");
        PathMatcher below = FileSystems.getDefault().getPathMatcher("glob:" + glob);
        PathMatcher beside = FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("**/", ""));
        return walk(
                base,
                glob.contains("**") ? Integer.MAX_VALUE : rest.getNameCount(),
                file -> below.matches(base.relativize(file)) || beside.matches(base.relativize(file)));
    }

    private static boolean isHidden(Path file) {
        return String.valueOf(file.getFileName()).startsWith(".");
    }

    private static List<Path> walk(Path start, int depth, Predicate<Path> wanted) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && wanted.test(file)) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException problem) {
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }
}
