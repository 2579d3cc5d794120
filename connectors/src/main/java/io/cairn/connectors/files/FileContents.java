package io.cairn.connectors.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.connectors.contents.SummarizedContents;
import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Column;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of a file or a folder of parts, for a deep crawl. */
record FileContents(FileSet files, List<Column> columns, FileReading reading, StopSignal stop)
        implements SummarizedContents {
    private static final int PARTS_SAMPLED = 8;
    private static final int ROWS_DRAWN_FROM = 10_000;
    private static final int PAGE_ROWS = 2048;

    /** Above this size the rows are only counted, where that takes no reading. */
    private static final long LARGEST_SCAN = 256L << 20;

    @Override
    public Optional<String> version() {
        return Optional.of(
                UUID.nameUUIDFromBytes(files.parts().toString().getBytes(UTF_8)).toString());
    }

    @Override
    public Summary summary(Duration limit) {
        Runnable check = stop.within(limit);
        Long known = files.bytes() > LARGEST_SCAN
                ? reading.describe(List.of(files), 1).rows()
                : null;
        if (known != null) {
            return new Summary(known, true, Map.of());
        }
        List<ColumnFigures> figures = columns.stream().map(ColumnFigures::new).toList();
        AtomicLong rows = new AtomicLong();
        for (FileSet.Part part : files.parts()) {
            reading.read(part, columns, PAGE_ROWS, Long.MAX_VALUE, BatchBuilder.borrowing(batch -> {
                check.run();
                rows.addAndGet(batch.rows());
                for (int column = 0; column < columns.size(); column++) {
                    figures.get(column).add(batch, column);
                }
            }));
        }
        return new Summary(
                rows.get(),
                true,
                figures.stream().collect(Collectors.toMap(ColumnFigures::name, ColumnFigures::summary)));
    }

    /** Draws evenly from the first rows of a few parts, the same rows each time. */
    @Override
    public void sample(int count, Duration limit, Consumer<List<@Nullable String>> rows) {
        Runnable check = stop.within(limit);
        List<List<@Nullable String>> drawn = new ArrayList<>();
        Random random = new Random(1);
        AtomicInteger seen = new AtomicInteger();
        int step = (files.parts().size() + PARTS_SAMPLED - 1) / PARTS_SAMPLED;
        for (int part = 0; part < files.parts().size(); part += step) {
            reading.read(files.parts().get(part), columns, PAGE_ROWS, ROWS_DRAWN_FROM, BatchBuilder.borrowing(batch -> {
                check.run();
                for (int row = 0; row < batch.rows(); row++) {
                    int place = random.nextInt(seen.incrementAndGet());
                    if (drawn.size() < count) {
                        drawn.add(text(batch, row));
                    } else if (place < count) {
                        drawn.set(place, text(batch, row));
                    }
                }
            }));
        }
        drawn.forEach(rows);
    }

    private List<@Nullable String> text(Batch batch, int row) {
        List<@Nullable String> cells = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            cells.add(batch.text(column, row));
        }
        return cells;
    }
}
