package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnLink;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Direction;
import io.cairn.catalog.model.IndirectLink;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** What the catalog holds after a crawl of Pagila, against PostgreSQL's own account. */
@EnabledIfEnvironmentVariable(named = "CAIRN_REFERENCE_DATA", matches = ".+")
class PagilaCrawlTest extends Crawling {
    private TestDatabase postgres;
    private Map<Long, List<Column>> columns;

    @BeforeEach
    void crawlPagila() {
        postgres = TestPostgres.shared().createDatabase();
        postgres.load(Path.of(System.getenv("CAIRN_REFERENCE_DATA"), "databases", "pagila-schema.sql"));
        crawl(postgres.address());
        columns = cairn.catalog()
                .columns()
                .ofDatasets(datasets().stream().map(Dataset::id).toList());
    }

    @AfterEach
    void drop() {
        postgres.close();
    }

    @Test
    void columnsTypesAndKeysAgree() throws SQLException {
        assertThat(columns.values().stream()
                        .flatMap(List::stream)
                        .map(column -> ending(column, 2) + " " + column.nativeType() + " " + column.nullable()))
                .containsExactlyInAnyOrderElementsOf(ask("""
                        select concat_ws(' ', relname || '.' || case when attname ~ ' ' then quote_ident(attname) else attname end,
                            format_type(atttypid, atttypmod), (not attnotnull)::text)
                        from pg_class c join pg_attribute on attrelid = c.oid
                        where relnamespace = 'public'::regnamespace and relkind in ('r', 'p', 'v', 'm') and not relispartition and attnum > 0
                        """));
        assertThat(cairn.catalog().datasets().keysOf(columns.keySet()).entrySet().stream()
                        .flatMap(entry -> entry.getValue().stream()
                                .map(key -> byId(entry.getKey()).name() + " "
                                        + key.kind().name().charAt(0) + " " + String.join(",", key.columns()))))
                .containsExactlyInAnyOrderElementsOf(ask("""
                        select distinct concat_ws(' ', coalesce(pg_partition_root(conrelid), conrelid::regclass), upper(contype::text),
                            (select string_agg(attname, ',' order by n) from unnest(conkey) with ordinality k (number, n)
                             join pg_attribute on attrelid = conrelid and attnum = number))
                        from pg_constraint where connamespace = 'public'::regnamespace and contype in ('p', 'u', 'f')
                        """));
    }

    @Test
    void everyViewsUpstreamColumnsAreThoseOfPgDepend() throws SQLException {
        List<Dataset> views =
                datasets().stream().filter(dataset -> dataset.viewSql() != null).toList();
        assertThat(views).hasSize(8);
        for (Dataset view : views) {
            Map<Long, List<ColumnLink>> direct = cairn.catalog()
                    .edges()
                    .columnLinks(columns.get(view.id()).stream().map(Column::id).toList(), Direction.UPSTREAM);
            Stream<Long> upstream = Stream.concat(
                    direct.values().stream().flatMap(List::stream).map(ColumnLink::upstreamId),
                    cairn.catalog().edges().indirectInto(List.of(view.id())).get(view.id()).stream()
                            .map(IndirectLink::columnId));

            assertThat(direct.values()).as(view.name()).noneMatch(List::isEmpty);
            assertThat(upstream.distinct().map(id -> ending(byId(id), 2)))
                    .as(view.name())
                    .containsExactlyInAnyOrderElementsOf(ask("""
                    select distinct attrelid::regclass || '.' || attname
                    from pg_rewrite r join pg_depend on classid = 'pg_rewrite'::regclass and objid = r.oid
                    join pg_attribute on attrelid = refobjid and attnum = refobjsubid
                    where refobjid <> ev_class and ev_class = '%s'::regclass
                    """.formatted(view.name())));
        }
    }

    private List<String> ask(String query) throws SQLException {
        try (Connection connection = postgres.connect();
                ResultSet rows = connection.createStatement().executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }
}
