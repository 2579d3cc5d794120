package io.cairn.ingest;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.staging.Staging;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BigIntVector;
import org.jspecify.annotations.Nullable;

/** Keeps all of a load's rows in staging, to give them back sorted or without duplicates. They keep their numbers. */
final class Spool implements AutoCloseable {
    private static final String TABLE = "spool";
    private static final Column NUMBER = Column.of("row", LogicalType.of(Kind.INT64));

    private final LoadContext context;
    private final int pageRows;
    private @Nullable Staging staging;
    /** Those of the batches, then the row's number, then any rank. */
    private List<Column> columns = List.of();

    private int width;
    private long widestRow = 1;

    Spool(LoadContext context, int pageRows) {
        this.context = context;
        this.pageRows = pageRows;
    }

    /** Copies a batch and, if given, the one column to rank its rows by. */
    void add(Batch batch, @Nullable Batch ranks) {
        try (Batch numbers = Batch.allocate(context.allocator(), List.of(NUMBER))) {
            BigIntVector vector = (BigIntVector) numbers.vector(0);
            IntStream.range(0, batch.rows()).forEach(row -> vector.setSafe(row, batch.rowNumber(row)));
            numbers.finish(batch.rows());
            List<Batch> parts = ranks == null ? List.of(batch, numbers) : List.of(batch, numbers, ranks);
            if (staging == null) {
                width = batch.columns().size();
                columns =
                        parts.stream().flatMap(part -> part.columns().stream()).toList();
                staging = Staging.open(context);
                staging.createTable(TABLE, columns);
            }
            widestRow = Math.max(widestRow, batch.bytes() / batch.rows());
            staging.append(
                    TABLE,
                    Batch.of(
                            columns,
                            parts.stream()
                                    .flatMap(part -> part.vectors().stream())
                                    .toList(),
                            batch.rows()));
        }
    }

    /** By rank, nulls last, then as added. */
    void replaySorted(Consumer<Batch> consumer) {
        replay("select * from " + TABLE + " order by c" + (width + 1) + " nulls last, rowid", consumer);
    }

    /** For each key, the row that ranks highest and then was added last. With no key, all rows. */
    void replayLatest(List<Integer> key, Consumer<Batch> consumer) {
        OptionalInt rank = columns.size() > width + 1 ? OptionalInt.of(width + 1) : OptionalInt.empty();
        replay(key.isEmpty() ? "select * from " + TABLE : Staging.latestPerKey(TABLE, key, rank), consumer);
    }

    private void replay(String sql, Consumer<Batch> consumer) {
        if (staging == null) {
            return;
        }
        staging.query(
                sql, columns, (int) Math.max(1, Math.min(pageRows, BatchBuilder.MAX_BYTES / widestRow)), staged -> {
                    try (staged) {
                        context.cancellation().check();
                        long[] numbers = IntStream.range(0, staged.rows())
                                .mapToLong(((BigIntVector) staged.vector(width))::get)
                                .toArray();
                        Batch batch = Batch.of(
                                columns.subList(0, width), staged.vectors().subList(0, width), staged.rows());
                        batch.numberRows(row -> numbers[row]);
                        consumer.accept(batch);
                    }
                });
    }

    @Override
    public void close() {
        if (staging != null) {
            staging.close();
        }
    }
}
