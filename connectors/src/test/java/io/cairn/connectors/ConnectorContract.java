package io.cairn.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every connector to a SQL system must do. Where it lacks an ability, it must claim nothing of the kind. */
public abstract class ConnectorContract {
    /** What not every system has. */
    protected enum Ability {
        SCHEMAS,
        COMMENTS,
        STABLE_IDS,
        LOGINS
    }

    protected abstract Set<Ability> abilities();

    /** The address of a database that is empty at the start of each test. */
    protected abstract String address();

    /** Where a table with an unqualified name goes. */
    protected abstract List<String> defaultContainer();

    /** Runs statements, separated by semicolons, with the right to write. */
    protected abstract void execute(String sql);

    /** Whether the server tells an id of its own. */
    protected boolean hasServerId() {
        return abilities().contains(Ability.LOGINS);
    }

    /** Whether the system allows a table of this name. */
    protected boolean allowsName(String name) {
        return true;
    }

    protected final RecordedInventory crawl() {
        return RecordedInventory.of(address());
    }

    protected final Connector connector() {
        return Connectors.builtIn().forAddress(Address.parse(address()));
    }

    /** The name that the system stores for one without quotes. */
    protected final String stored(String name) {
        return connector().nameCase().fold(name, false);
    }

    protected final List<String> path(String table) {
        return Listing.child(defaultContainer(), table);
    }

    /** Checks the logical type, in its text form, of a column of each native type. */
    protected final void assertLogicalTypes(String table) {
        List<String[]> cases =
                table.lines().map(line -> line.split("\\s+->\\s+", 2)).toList();
        execute(IntStream.range(0, cases.size())
                .mapToObj(index -> "c" + index + " " + cases.get(index)[0])
                .collect(Collectors.joining(", ", "create table typed (", ")")));

        assertThat(crawl().dataset("typed").columns())
                .extracting(column -> column.type().toString())
                .containsExactlyElementsOf(cases.stream().map(sides -> sides[1]).toList());
    }

    @Test
    void anEmptyDatabaseIsListedAsEmpty() {
        RecordedInventory inventory = crawl();

        assertThat(inventory.datasets).isEmpty();
        assertThat(inventory.listed).containsExactly(defaultContainer());
    }

    @Test
    void readsColumnsInOrderWithTypesDefaultsAndNullability() {
        execute("create table buoys (serial bigint not null, depth double precision default 12, label text)");

        DatasetDefinition buoys = crawl().dataset("buoys");

        assertThat(buoys.path()).isEqualTo(path("buoys"));
        assertThat(buoys.kind()).isEqualTo(DatasetKind.TABLE);
        assertThat(buoys.viewSql()).isNull();
        assertThat(buoys.columns().get(0).nativeType()).startsWithIgnoringCase("bigint");
        assertThat(buoys.columns())
                .extracting(
                        ColumnDefinition::name,
                        column -> column.type().toString(),
                        ColumnDefinition::nullable,
                        ColumnDefinition::defaultValue)
                .containsExactly(
                        tuple("serial", "int64", false, null),
                        tuple("depth", "float64", true, "12"),
                        tuple("label", "string", true, null));
    }

    @Test
    void readsKeysInTheirDeclaredOrderAndStoredSpelling() {
        execute("""
                create table berths (dock int, number int, code text unique, primary key (number, dock));
                create table calls (d int, n int, code text references BERTHS (CODE), foreign key (n, d) references berths)
                """);

        RecordedInventory inventory = crawl();

        assertThat(inventory.dataset("berths").keys())
                .extracting(KeyDefinition::kind, KeyDefinition::columns)
                .containsExactly(
                        tuple(KeyDefinition.Kind.PRIMARY, List.of("number", "dock")),
                        tuple(KeyDefinition.Kind.UNIQUE, List.of("code")));
        assertThat(inventory.dataset("calls").keys())
                .extracting(KeyDefinition::columns, KeyDefinition::referencedPath, KeyDefinition::referencedColumns)
                .containsExactlyInAnyOrder(
                        tuple(List.of("code"), path("berths"), List.of("code")),
                        tuple(List.of("n", "d"), path("berths"), List.of("number", "dock")));
    }

    @Test
    void readsViewsWithTheirColumnsAndSql() {
        execute("create table tides (height int); create view high as select height as metres from tides");

        DatasetDefinition view = crawl().dataset(stored("high"));

        assertThat(view.kind()).isEqualTo(DatasetKind.VIEW);
        assertThat(view.columns()).extracting(ColumnDefinition::name).containsExactly(stored("metres"));
        assertThat(view.viewSql().replace("`", ""))
                .containsIgnoringCase("height as metres")
                .contains("tides");
        assertThat(view.estimatedRows()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.b",
                "say \"ahoy\"",
                "it's; -- ?",
                "MixedCase",
                "größe 港 🌊",
                " x ",
                "select",
                "{a,b}\\",
                "NULL"
            })
    void keepsOddNamesExactly(String oddName) {
        String name = allowsName(oddName) ? oddName : "größe 港";
        String quoted = '"' + name.replace("\"", "\"\"") + '"';
        execute("create table " + quoted + " (" + quoted + " int primary key)");

        DatasetDefinition table = crawl().dataset(name);

        assertThat(table.path()).isEqualTo(path(name));
        assertThat(table.columns()).extracting(ColumnDefinition::name).containsExactly(name);
        assertThat(table.keys()).extracting(KeyDefinition::columns).containsExactly(List.of(name));
    }

    @Test
    void aFilteredTableIsSkippedAndKeysStillPointAtIt() {
        execute("create table ports (id int primary key); create table ships (port int references ports (id))");
        Scope scope = Scope.of(NameFilter.all(), NameFilter.all(), NameFilter.of(List.of(), List.of("port")));

        RecordedInventory inventory = new RecordedInventory().read(address(), scope);

        assertThat(inventory.names()).containsExactly(stored("ships"));
        assertThat(inventory.skipped).isEqualTo(Map.of(path(stored("ports")), Scope.FILTERED));
        assertThat(inventory.dataset(stored("ships")).keys().get(0).referencedPath())
                .isEqualTo(path(stored("ports")));
    }

    @Test
    void aFilteredSchemaIsNamedButNotListed() {
        boolean hasSchemas = abilities().contains(Ability.SCHEMAS);
        execute("create table near (id int)"
                + (hasSchemas ? "; create schema away; create table away.far (id int)" : ""));
        Scope scope = Scope.of(NameFilter.all(), NameFilter.of(List.of(), List.of("away")), NameFilter.all());

        RecordedInventory inventory = new RecordedInventory().read(address(), scope);

        assertThat(inventory.names()).containsExactly(stored("near"));
        assertThat(inventory.listed).containsExactly(defaultContainer());
        if (hasSchemas) {
            List<String> away = List.of(defaultContainer().get(0), stored("away"));
            assertThat(inventory.containers).containsKey(away);
            assertThat(inventory.skipped).isEqualTo(Map.of(away, Scope.FILTERED));
        } else {
            assertThat(inventory.containers).hasSameSizeAs(defaultContainer());
        }
    }

    @Test
    void readsComments() {
        boolean hasComments = abilities().contains(Ability.COMMENTS);
        execute("create table tides (port text, height int)");
        if (hasComments) {
            execute("comment on table tides is 'Twice a day'; comment on column tides.height is 'In cm'");
        }

        DatasetDefinition tides = crawl().dataset(stored("tides"));

        assertThat(tides.comment()).isEqualTo(hasComments ? "Twice a day" : null);
        assertThat(tides.columns())
                .extracting(ColumnDefinition::comment)
                .containsExactly(null, hasComments ? "In cm" : null);
    }

    @Test
    void anIdOutlastsARenameOrIsNotGiven() {
        execute("create table old_name (a int)");
        DatasetDefinition before = crawl().dataset(stored("old_name"));
        execute(
                "alter table old_name rename to new_name; alter table new_name rename column a to b; create table old_name (a int)");

        RecordedInventory after = crawl();

        if (abilities().contains(Ability.STABLE_IDS)) {
            assertThat(before.nativeId())
                    .isEqualTo(after.dataset(stored("new_name")).nativeId())
                    .isNotEqualTo(after.dataset(stored("old_name")).nativeId());
            assertThat(before.columns().get(0).nativeId())
                    .isNotNull()
                    .isEqualTo(
                            after.dataset(stored("new_name")).columns().get(0).nativeId());
        } else {
            assertThat(before.nativeId()).isNull();
            assertThat(before.columns().get(0).nativeId()).isNull();
        }
    }

    @Test
    void saysWhoItIsAndReadsTheSameTwice() {
        createTables(0, 3);
        try (Session session = connector().open(Address.parse(address()))) {
            RecordedInventory first = new RecordedInventory();
            RecordedInventory second = new RecordedInventory();
            session.readInventory(Scope.all(), first);
            session.readInventory(Scope.all(), second);

            assertThat(second.datasets).hasSize(6).isEqualTo(first.datasets);
            assertThat(!session.login().isEmpty()).isEqualTo(abilities().contains(Ability.LOGINS));
            assertThat(session.serverId().isPresent()).isEqualTo(hasServerId());
        }
    }

    @Test
    void theNumberOfQueriesDoesNotDependOnTheNumberOfTables() {
        createTables(0, 2);
        int few = countQueries();
        createTables(2, 60);

        assertThat(countQueries()).isPositive().isEqualTo(few);
    }

    @Test
    void refusesAnUnknownParameter() {
        RecordedInventory.assertRefused(address() + "?socketFactory=some.Class", ErrorCode.INVALID_ADDRESS, "address");
    }

    private void createTables(int from, int to) {
        execute(IntStream.range(from, to)
                .mapToObj(number ->
                        "create table t# (id int primary key, n int default 1 unique); create view v# as select id from t#"
                                .replace("#", Integer.toString(number)))
                .collect(Collectors.joining(";")));
    }

    private int countQueries() {
        AtomicInteger count = new AtomicInteger();
        Logger log = Logger.getLogger(Queries.class.getName());
        Handler counter = new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord entry) {
                count.incrementAndGet();
            }
        };
        log.setLevel(Level.FINE);
        log.addHandler(counter);
        try {
            crawl();
        } finally {
            log.removeHandler(counter);
            log.setLevel(null);
        }
        return count.get();
    }
}
