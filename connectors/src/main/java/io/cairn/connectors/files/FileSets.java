package io.cairn.connectors.files;

import io.cairn.core.CairnException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds datasets, the same way for crawls and for loads. */
final class FileSets {
    private final FileStore store;
    private final Consumer<CommitLog> onLog;

    /** Each commit log that is met is shown to {@code onLog} before it is read. */
    FileSets(FileStore store, Consumer<CommitLog> onLog) {
        this.store = store;
        this.onLog = onLog;
    }

    private CommitLog log(String table) {
        CommitLog log = new CommitLog(store, table);
        onLog.accept(log);
        return log;
    }

    /** The log of the table that Cairn wrote at the path. A child table is in its parent's. */
    private Optional<CommitLog> owner(String path) {
        String name = FilePaths.name(path);
        String extension = Format.ofFile(name).map(Format::extension).orElse("");
        if (!store.canHoldRecords(FilePaths.parent(path))) {
            return Optional.empty();
        }
        for (int end = name.length() - extension.length(); end > 0; end = name.lastIndexOf("__", end - 1)) {
            CommitLog log = log(FilePaths.join(FilePaths.parent(path), name.substring(0, end) + extension));
            if (log.manifest().tables().containsKey(name)) {
                return Optional.of(log);
            }
        }
        return Optional.empty();
    }

    /** The file, or the folder that Cairn wrote, at exactly this path. */
    Optional<FileSet> at(String path) {
        return owner(path)
                .flatMap(log -> log.table(FilePaths.name(path)))
                .or(() -> store.find(path).map(FileSet::of));
    }

    /** The tables that Cairn wrote at or under a folder, and each other visible file there, of any kind. */
    List<FileSet> under(String folder, int depth, BiConsumer<String, CairnException> unseen) {
        List<CommitLog> logs = new ArrayList<>(owner(folder).stream().toList());
        List<FileStore.Entry> entries = store.list(folder, depth, unseen);
        entries.stream()
                .flatMap(entry -> CommitLog.tableOf(entry.path()).stream())
                .distinct()
                .forEach(table -> {
                    try {
                        logs.add(log(table));
                    } catch (CairnException e) {
                        unseen.accept(table, e);
                    }
                });
        Map<String, FileSet> found = new TreeMap<>();
        Set<String> accounted = new HashSet<>();
        for (CommitLog log : logs) {
            log.manifest().deletes().forEach(path -> accounted.add(log.inFolder(path)));
            log.manifest().tables().keySet().stream()
                    .filter(name -> folder.isEmpty() || (log.inFolder(name) + "/").startsWith(folder + "/"))
                    .flatMap(name -> log.table(name).stream())
                    .forEach(table -> found.put(table.path(), table));
        }
        found.values().forEach(table -> table.parts().forEach(part -> accounted.add(part.path())));
        for (FileStore.Entry entry : entries) {
            if (!accounted.contains(entry.path()) && !FilePaths.isHidden(FilePaths.below(folder, entry.path()))) {
                found.put(entry.path(), FileSet.of(entry));
            }
        }
        return List.copyOf(found.values());
    }

    /** What a {@code source_table} stands for: a dataset, the data files under a folder, or a glob's matches. */
    List<FileSet> select(String selector, boolean anyExtension) {
        String path = FilePaths.checked(selector);
        Optional<FileSet> exact = at(path);
        if (exact.isPresent()) {
            return List.of(exact.get());
        }
        List<FileSet> inFolder = matching(path, Integer.MAX_VALUE, file -> true, file -> true, anyExtension);
        if (!inFolder.isEmpty() || !Glob.isOne(path)) {
            return inFolder;
        }
        Glob glob = new Glob(path);
        return matching(glob.folder(), glob.depth(), glob::matches, glob::mayConcern, anyExtension);
    }

    private List<FileSet> matching(
            String folder, int depth, Predicate<String> wanted, Predicate<String> mayConcern, boolean anyExtension) {
        return under(folder, depth, (path, failure) -> {
                    if (path.equals(folder) || (mayConcern.test(path) && !FilePaths.isHidden(FilePaths.name(path)))) {
                        throw failure;
                    }
                })
                .stream()
                .map(set -> set.only(part -> wanted.test(part.path())
                        && (anyExtension || Format.ofFile(part.path()).isPresent())))
                .filter(set -> !set.parts().isEmpty())
                .toList();
    }
}
