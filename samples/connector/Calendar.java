package org.example;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.LoadSource;
import io.cairn.connectors.load.Scan;
import io.cairn.connectors.load.SourceRequest;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Location;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.LogicalType;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;

/** A source with one table, the days of a year: {@code custom://org.example.Calendar?year=2031}. */
public final class Calendar implements Connector {
    private static final List<String> DAYS = List.of("days");
    private static final Column DAY = Column.of("day", LogicalType.of(LogicalType.Kind.DATE));
    private static final List<Column> COLUMNS = List.of(DAY, Column.text("weekday"));

    @Override
    public String engine() {
        return "calendar";
    }

    @Override
    public NameCase nameCase() {
        return NameCase.SENSITIVE;
    }

    @Override
    public Location locate(Address address) {
        return Location.of("calendar:" + yearOf(address), Integer.toString(yearOf(address)));
    }

    @Override
    public Session open(Address address) {
        return new Inventory();
    }

    @Override
    public LoadSource openSource(Address address, SourceRequest request, LoadContext context) {
        if (!List.of(request.selector()).equals(DAYS)) {
            throw new CairnException(ErrorCode.SOURCE_NOT_FOUND, "The calendar's only table is days.");
        }
        return new Days(LocalDate.of(yearOf(address), 1, 1), context);
    }

    private static int yearOf(Address address) {
        String year = address.parameters().getOrDefault("year", "");
        if (!year.matches("\\d{4}")) {
            throw new CairnException(ErrorCode.INVALID_ADDRESS, "Give the year, as in ?year=2031.");
        }
        return Integer.parseInt(year);
    }

    private record Inventory() implements Session {
        @Override
        public void readInventory(Scope scope, InventorySink sink) {
            if (scope.includesPath(DAYS)) {
                DatasetDefinition.Builder table = DatasetDefinition.builder(DAYS, DatasetKind.TABLE);
                for (Column column : COLUMNS) {
                    table.column(
                            ColumnDefinition.of(column.name(), column.type().toString(), column.type()));
                }
                sink.dataset(table.build());
            }
            sink.datasetsListed(List.of());
        }

        @Override
        public void close() {}
    }

    private record Days(LocalDate first, LoadContext context) implements LoadSource {
        @Override
        public List<List<String>> paths() {
            return List.of(DAYS);
        }

        @Override
        public List<Column> columns() {
            return COLUMNS;
        }

        @Override
        public void read(Scan scan, Consumer<Batch> output) {
            List<Column> wanted = scan.columns();
            try (BatchBuilder rows = new BatchBuilder(context.allocator(), wanted, scan.pageRows(), output)) {
                for (LocalDate day : first.datesUntil(first.plusYears(1)).toList()) {
                    for (int index = 0; index < wanted.size(); index++) {
                        boolean isDay = wanted.get(index).name().equals(DAY.name());
                        rows.set(index, isDay ? day : day.getDayOfWeek().toString());
                    }
                    rows.endRow();
                }
                rows.flush();
            }
        }

        @Override
        public void close() {}
    }
}
