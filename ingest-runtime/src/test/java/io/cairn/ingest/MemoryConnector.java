package io.cairn.ingest;

import io.cairn.connectors.Connectors;
import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.Commit;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.LoadSource;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.connectors.load.LoadWriter;
import io.cairn.connectors.load.SavedState;
import io.cairn.connectors.load.Scan;
import io.cairn.connectors.load.SourceRequest;
import io.cairn.connectors.load.Strategy;
import io.cairn.connectors.load.TableWrite;
import io.cairn.connectors.load.TargetRequest;
import io.cairn.connectors.load.Write;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Location;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.core.NameCase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A system in memory with every type, which is the other end when one system is tested. It filters nothing itself. */
public final class MemoryConnector implements Connector {
    public static final String ADDRESS = "memory://";

    /** The built-in connectors and this one. */
    public static Connectors withBuiltIn(String... addresses) {
        List<Connector> connectors = new ArrayList<>(List.of(new MemoryConnector()));
        Stream.of(addresses)
                .filter(address -> !address.equals(ADDRESS))
                .forEach(address -> connectors.add(Connectors.builtIn().forAddress(Address.parse(address))));
        return Connectors.of(connectors);
    }

    @Override
    public String engine() {
        return "memory";
    }

    @Override
    public NameCase nameCase() {
        return NameCase.SENSITIVE;
    }

    @Override
    public Location locate(Address address) {
        return Location.of("memory", "memory");
    }

    @Override
    public Session open(Address address) {
        throw new UnsupportedOperationException("It is never crawled");
    }

    @Override
    public LoadSource openSource(Address address, SourceRequest request, LoadContext context) {
        return new Source(MemoryTable.named(request.selector()), context);
    }

    @Override
    public LoadTarget openTarget(Address address, TargetRequest request, LoadContext context) {
        return new Target(MemoryTable.named(request.table()), request.pipeline());
    }

    private record Source(MemoryTable table, LoadContext context) implements LoadSource {
        @Override
        public List<List<String>> paths() {
            return List.of(List.of(table.name));
        }

        @Override
        public List<Column> columns() {
            return table.columns;
        }

        @Override
        public List<String> primaryKey() {
            return table.key;
        }

        @Override
        public void read(Scan scan, Consumer<Batch> output) {
            List<Column> carried = scan.columns().stream()
                    .map(column -> table.untyped ? Column.text(column.name()) : column)
                    .toList();
            try (BatchBuilder builder = new BatchBuilder(context.allocator(), carried, scan.pageRows(), output)) {
                for (List<String> row : table.rows) {
                    IntStream.range(0, carried.size())
                            .forEach(column -> builder.set(
                                    column,
                                    row.get(table.columns.indexOf(scan.columns().get(column)))));
                    builder.endRow();
                }
                builder.flush();
            }
        }

        @Override
        public void close() {}
    }

    private record Target(MemoryTable table, String pipeline) implements LoadTarget {
        @Override
        public List<String> path(String suffix) {
            return List.of(table.name + suffix);
        }

        @Override
        public Optional<List<Column>> columns(String suffix) {
            return Optional.of(table.child(suffix).columns).filter(columns -> !columns.isEmpty());
        }

        @Override
        public Column storedAs(Column column) {
            return column;
        }

        @Override
        public boolean canWiden(String suffix, Column existing, Column wider) {
            return true;
        }

        @Override
        public long countRows() {
            return table.rows.size();
        }

        @Override
        public Optional<SavedState> state() {
            return Optional.ofNullable(table.commits.get(pipeline)).map(Commit::state);
        }

        @Override
        public byte[] attachment() {
            return state().isPresent() ? table.commits.get(pipeline).attachment() : new byte[0];
        }

        @Override
        public LoadWriter begin(Write write) {
            return new Writer(
                    table,
                    pipeline,
                    write,
                    write.tables().stream()
                            .<List<List<String>>>map(ignored -> new ArrayList<>())
                            .toList());
        }

        @Override
        public void close() {}
    }

    private record Writer(MemoryTable main, String pipeline, Write write, List<List<List<String>>> sent)
            implements LoadWriter {
        @Override
        public void write(int table, Batch batch) {
            IntStream.range(0, batch.rows())
                    .forEach(row -> sent.get(table)
                            .add(IntStream.range(0, batch.columns().size())
                                    .mapToObj(column -> batch.text(column, row))
                                    .toList()));
        }

        @Override
        public Optional<String> commit(Commit commit) {
            Set<List<String>> keys = sent.get(0).stream()
                    .map(row -> cells(row, write.main().columns(), write.key()))
                    .collect(Collectors.toSet());
            for (int index = 0; index < sent.size(); index++) {
                TableWrite part = write.tables().get(index);
                MemoryTable table = main.child(part.suffix());
                List<String> key = index == 0 ? write.key() : part.parentKey();
                Map<String, Column> columns = new LinkedHashMap<>();
                Stream.concat(table.columns.stream(), part.columns().stream())
                        .forEach(column -> columns.put(column.name(), column));
                List<String> names = List.copyOf(columns.keySet());
                table.rows = Stream.concat(
                                table.rows.stream()
                                        .filter(row -> write.strategy() == Strategy.APPEND
                                                || (write.strategy() == Strategy.MERGE
                                                        && !keys.contains(cells(row, table.columns, key))))
                                        .map(row -> cells(row, table.columns, names)),
                                sent.get(index).stream().map(row -> cells(row, part.columns(), names)))
                        .collect(Collectors.toCollection(ArrayList::new));
                table.columns = List.copyOf(columns.values());
            }
            main.commits.put(pipeline, commit);
            return Optional.empty();
        }

        private static List<String> cells(List<String> row, List<Column> columns, List<String> wanted) {
            return wanted.stream()
                    .map(Column.names(columns)::indexOf)
                    .map(place -> place < 0 ? null : row.get(place))
                    .toList();
        }

        @Override
        public void close() {}
    }
}
