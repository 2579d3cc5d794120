package io.cairn.ingest;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Commit;
import io.cairn.connectors.load.Values;
import io.cairn.core.schema.LogicalType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A table of {@link MemoryConnector}. Its cells are text, as {@link Values#print} spells it. */
public final class MemoryTable {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static final Map<String, MemoryTable> ALL = new ConcurrentHashMap<>();

    final String name;
    final Map<String, Commit> commits = new HashMap<>();
    List<Column> columns = List.of();
    List<List<String>> rows = new ArrayList<>();
    List<String> key = List.of();
    boolean untyped;

    private MemoryTable(String name) {
        this.name = name;
    }

    static MemoryTable named(String name) {
        return ALL.computeIfAbsent(name, MemoryTable::new);
    }

    /** A new table with columns such as {@code "price decimal(5,2)"}; with none, one that does not exist yet. */
    public static MemoryTable of(String... columns) {
        return named("memory_" + COUNT.incrementAndGet()).reshape(columns);
    }

    /** Drops the rows and takes other columns. */
    public MemoryTable reshape(String... definitions) {
        columns = Stream.of(definitions)
                .map(text -> Column.of(
                        text.substring(0, text.lastIndexOf(' ')),
                        LogicalType.parse(text.substring(text.lastIndexOf(' ') + 1))))
                .toList();
        return holding();
    }

    /** Replaces the rows with these, written as {@code "1|a|null"}. */
    public MemoryTable holding(String... lines) {
        rows = new ArrayList<>();
        return adding(lines);
    }

    public MemoryTable adding(String... lines) {
        for (String line : lines) {
            rows.add(Stream.of(line.split("\\|", -1))
                    .map(cell -> cell.equals("null") ? null : cell)
                    .toList());
        }
        return this;
    }

    public MemoryTable uniqueBy(String... names) {
        key = List.of(names);
        return this;
    }

    /** Makes it deliver text whatever its types, as a CSV file does. */
    public MemoryTable untyped() {
        untyped = true;
        return this;
    }

    public MemoryTable child(String suffix) {
        return named(name + suffix);
    }

    public List<Column> columns() {
        return columns;
    }

    public List<List<String>> rows() {
        return rows;
    }

    /** The rows as {@link #holding} takes them, with all columns or those named. */
    public List<String> lines(String... names) {
        List<String> all = Column.names(columns);
        List<String> wanted = names.length == 0 ? all : List.of(names);
        return rows.stream()
                .map(row -> wanted.stream()
                        .map(column -> String.valueOf(row.get(all.indexOf(column))))
                        .collect(joining("|")))
                .toList();
    }
}
