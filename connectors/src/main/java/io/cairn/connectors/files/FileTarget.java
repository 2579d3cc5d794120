package io.cairn.connectors.files;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.connectors.load.LoadWriter;
import io.cairn.connectors.load.SavedState;
import io.cairn.connectors.load.TableWrite;
import io.cairn.connectors.load.TargetRequest;
import io.cairn.connectors.load.Write;
import io.cairn.connectors.parquet.ParquetTypes;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A file, or a folder of parts, to load; with its child tables beside it. */
final class FileTarget implements LoadTarget {
    private static final Pattern OTHER_FORMAT = Pattern.compile("(?is).+\\.(xlsx?|xml|orc|avro|zip|gz|txt|db)");

    private final FileStore store;
    private final TargetRequest request;
    private final LoadContext context;
    private final String name;
    private final CommitLog log;
    private final FileReading reading;
    private final Map<String, Optional<FileSet>> tables = new HashMap<>();
    private final Map<String, FileReading.Description> descriptions = new HashMap<>();

    FileTarget(FileStore store, ReadOptions options, TargetRequest request, LoadContext context) {
        String path = checked(store, request.table());
        this.store = store;
        this.request = request;
        this.context = context;
        this.name = FilePaths.name(path);
        this.reading = new FileReading(store, options, context);
        boolean isFile = Format.ofFile(name).isPresent();
        if (isFile
                ? store.local(path).filter(Files::isDirectory).isPresent()
                : store.find(path).isPresent()) {
            throw new CairnException(
                    ErrorCode.CONFLICT,
                    "dest_table needs " + store.describe(path) + " to be a " + (isFile ? "file" : "folder")
                            + ", but it is not. Choose another.");
        }
        this.log = new CommitLog(store, path);
        log.complete(context::step);
    }

    private static String checked(FileStore store, String table) {
        String path = FilePaths.checked(table);
        Optional<Format> format = Format.ofFile(path);
        boolean zippedParquet = format.filter(found -> found.family() == Format.Family.PARQUET && found.gzip())
                .isPresent();
        if (path.isEmpty()
                || FilePaths.isHidden(path)
                || path.contains("*")
                || zippedParquet
                || (format.isEmpty() && OTHER_FORMAT.matcher(path).matches())) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME,
                    "'" + table
                            + "' is not a table that Cairn can write. Give a folder, or a file that ends in .parquet, .csv, .jsonl, .csv.gz or .jsonl.gz.");
        }
        if (!store.canHoldRecords(FilePaths.parent(path))) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME,
                    "'" + table + "' has no bucket or no path. Write dest_table as bucket/path.");
        }
        return path;
    }

    /** A child's suffix goes before the extension. */
    private String name(String suffix) {
        String extension = Format.ofFile(name).map(Format::extension).orElse("");
        return name.substring(0, name.length() - extension.length()) + suffix.replace('/', '_') + extension;
    }

    private Optional<FileSet> table(String suffix) {
        return tables.computeIfAbsent(
                suffix,
                ignored -> log.table(name(suffix))
                        .or(() -> store.find(log.inFolder(name(suffix)))
                                .filter(file -> file.size() > 0)
                                .map(FileSet::of)));
    }

    private FileReading.Description describe(String suffix, FileSet table) {
        return descriptions.computeIfAbsent(suffix, ignored -> reading.describe(List.of(table), Long.MAX_VALUE));
    }

    /** A folder keeps its format unless the pipeline sets one. */
    private Format format() {
        return Format.ofFile(name)
                .or(() -> Optional.ofNullable(context.variables().get("LOADER_FILE_FORMAT"))
                        .filter(chosen -> !chosen.equals("insert_values"))
                        .map(Format::named))
                .or(() -> table(MAIN).map(table -> reading.format(table.parts().get(0))))
                .orElseGet(() -> Format.named("parquet"));
    }

    @Override
    public List<String> path(String suffix) {
        return List.of(log.inFolder(name(suffix)));
    }

    @Override
    public Optional<List<Column>> columns(String suffix) {
        return table(suffix)
                .map(table -> describe(suffix, table).columns().stream()
                        .map(this::storedAs)
                        .toList());
    }

    @Override
    public Column storedAs(Column column) {
        LogicalType type = column.type();
        boolean hasLength = type.kind() == Kind.STRING || type.kind() == Kind.BINARY;
        return Column.of(
                column.name(),
                hasLength || format().family() == Format.Family.PARQUET ? ParquetTypes.stored(type) : type);
    }

    @Override
    public boolean canWiden(String suffix, Column existing, Column wider) {
        return true;
    }

    @Override
    public long countRows() {
        return requireNonNull(describe(MAIN, table(MAIN).orElseThrow()).rows());
    }

    /** A later commit may have deleted the files that this one knows. */
    private void requireCurrent() {
        if (!log.isCurrent()) {
            throw FileCommit.overtaken();
        }
    }

    /** The states go with the table's files. */
    private Map<String, Manifest.State> states() {
        return table(MAIN).isPresent() ? log.manifest().states() : Map.of();
    }

    @Override
    public Optional<SavedState> state() {
        return Optional.ofNullable(states().get(request.pipeline())).map(Manifest.State::saved);
    }

    @Override
    public byte[] attachment() {
        requireCurrent();
        return Optional.ofNullable(states().get(request.pipeline()))
                .map(Manifest.State::attachment)
                .map(path -> store.read(log.inFolder(path)))
                .orElse(new byte[0]);
    }

    @Override
    public LoadWriter begin(Write write) {
        requireCurrent();
        FileCommit commit = new FileCommit(store, log, request.pipeline(), states(), context);
        FileLoad load = new FileLoad(write, commit, context);
        try {
            for (TableWrite part : write.tables()) {
                if (part.create() && !store.list(path(part.suffix()).get(0)).isEmpty()) {
                    context.warn(
                            "The folder " + store.describe(path(part.suffix()).get(0))
                                    + " has files that Cairn did not write. They stay, and are no part of the table.");
                }
                FileSet stored = table(part.suffix()).orElse(null);
                List<Column> columns = columns(part.suffix()).orElse(List.of());
                load.add(new FileTableLoad(
                        write,
                        part,
                        new FileTableLoad.Existing(name(part.suffix()), format(), stored, columns),
                        reading,
                        commit,
                        context));
            }
            return load;
        } catch (RuntimeException e) {
            load.close();
            throw e;
        }
    }

    @Override
    public void close() {
        reading.close();
        store.close();
    }
}
