package io.cairn.connectors.staging;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.Write;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;
import org.jspecify.annotations.Nullable;

/** The keys of a merge's rows, for a target that merges by writing files again. */
public final class IncomingKeys {
    private static final Column NUMBER = Column.of("number", LogicalType.of(Kind.INT64));
    private static final int PAGE_ROWS = 50_000;

    /** Reads the keys of stored files. */
    @FunctionalInterface
    public interface StoredKeys {
        /** For each row, asks for a builder by the row's place in the file, sets the key's cells and ends the row. */
        void read(int file, LongFunction<@Nullable BatchBuilder> rows);
    }

    /** What a file's statistics say of one column. */
    public record Bounds(Object lower, Object upper) {}

    private final Staging staging;
    private final LoadContext context;
    private final List<Integer> places;

    public IncomingKeys(Staging staging, LoadContext context, Write write) {
        this.staging = staging;
        this.context = context;
        this.places = write.key().stream()
                .map(Column.names(write.main().columns())::indexOf)
                .toList();
        staging.createTable("incoming_keys", ofKey(write.main().columns()));
    }

    private <T> List<T> ofKey(List<T> all) {
        return places.stream().map(all::get).toList();
    }

    /** Takes note of a batch of the main table. */
    public void add(Batch batch) {
        staging.append("incoming_keys", Batch.of(ofKey(batch.columns()), ofKey(batch.vectors()), batch.rows()));
    }

    /** The files between whose bounds no key has its part of this index. Each key's least value from a lower bound on tells. */
    public BitSet outside(int index, Column column, Map<Integer, Bounds> files) {
        fill(
                "bounds",
                List.of(NUMBER, column, column),
                rows -> files.forEach((file, bounds) -> {
                    rows.set(0, file.longValue());
                    rows.set(1, bounds.lower());
                    rows.set(2, bounds.upper());
                    rows.endRow();
                }));
        BitSet outside = new BitSet();
        forEach(
                "select b.c0, b.c0 from bounds b asof left join (select c" + index
                        + " as v from incoming_keys) k on b.c1 <= k.v" + " where k.v is null or k.v > b.c2",
                (file, ignored) -> outside.set(file));
        staging.execute("drop table bounds");
        return outside;
    }

    /** For each of the files that holds an incoming key, the places of those rows. */
    public Map<Integer, BitSet> findIn(List<Column> key, IntStream files, StoredKeys stored) {
        int size = key.size();
        fill(
                "stored_keys",
                Stream.concat(key.stream(), Stream.of(NUMBER, NUMBER)).toList(),
                rows -> files.forEach(file -> stored.read(file, position -> {
                    rows.set(size, (long) file);
                    rows.set(size + 1, position);
                    return rows;
                })));
        Map<Integer, BitSet> matches = new HashMap<>();
        forEach(
                "select s.c" + size + ", s.c" + (size + 1) + " from stored_keys s semi join incoming_keys k on "
                        + IntStream.range(0, size)
                                .mapToObj(index -> "s.c" + index + " = k.c" + index)
                                .collect(joining(" and ")),
                (file, position) ->
                        matches.computeIfAbsent(file, ignored -> new BitSet()).set(position));
        staging.execute("drop table stored_keys");
        return matches;
    }

    private void fill(String table, List<Column> columns, Consumer<BatchBuilder> filler) {
        staging.createTable(table, columns);
        try (BatchBuilder rows = new BatchBuilder(
                context.allocator(),
                columns,
                PAGE_ROWS,
                BatchBuilder.borrowing(batch -> staging.append(table, batch)))) {
            filler.accept(rows);
            rows.flush();
        }
    }

    private void forEach(String sql, BiConsumer<Integer, Integer> pairs) {
        staging.query(sql, List.of(NUMBER, NUMBER), PAGE_ROWS, BatchBuilder.borrowing(batch -> {
            for (int row = 0; row < batch.rows(); row++) {
                pairs.accept(
                        Math.toIntExact(((BigIntVector) batch.vector(0)).get(row)),
                        Math.toIntExact(((BigIntVector) batch.vector(1)).get(row)));
            }
        }));
    }
}
