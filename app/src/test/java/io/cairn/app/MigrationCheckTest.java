package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MigrationCheckTest {
    private Commands cairn;

    @BeforeAll
    void crawl(@TempDir Path folder) {
        cairn = new Commands(folder);
        try (TestDatabase shop = TestPostgres.shared().createDatabase("migrated")) {
            shop.execute("""
                create table orders (id int, total numeric, state text, note text);
                create view paid as select id, total from orders where state = 'paid';
                create view "sum `of` all" as select sum(total) as total from paid;
                create schema archive;
                create table archive.orders (id int, note text);
                create view archive.notes as select note from archive.orders;
                """);
            cairn.run("crawl", shop.address(), "--name", "pg").succeeded();
        }
    }

    private Commands.Result check(String script, String... flags) {
        return cairn.runWithInput(
                script,
                Stream.concat(Stream.of("impact", "--sql", "-", "--source", "pg"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
        alter table orders drop column note                                              | 0
        alter table orders add column x int; create index on orders (id)                 | 0
        alter table orders drop column state                                             | 1
        alter table ORDERS alter total type float8                                       | 1
        alter table migrated.public.orders rename to sales                               | 1
        set search_path to archive; alter table orders drop note                         | 1
        drop schema archive cascade                                                      | 0
        drop view archive.notes; alter table archive.orders drop note                    | 0
        do $$ begin alter table orders drop column total; end $$                         | 1
        create or replace view paid as select id, total from orders; alter table orders drop state | 0
        drop view paid; create view paid as select id from orders                        | 1
        drop view paid; alter table orders drop id; create view paid as select id, total from orders | 1
        """)
    void exitsOneIfSomethingWouldBreak(String script, int status) {
        Commands.Result result = check(script);
        assertThat(result.status()).as(result.out() + result.err()).isEqualTo(status);
    }

    @Test
    void reportsInEachFormat() {
        String script = "\uFEFF-- tidy\r\nalter table orders drop total;\r\ndrop table nowhere;";
        assertThat(check(script).out())
                .contains(
                        "Line 2 drops pg.migrated.public.orders.total",
                        "pg.migrated.public.paid.total",
                        "Line 3: nowhere is not in the catalog");
        assertThat(check(script, "--markdown").out())
                .contains(
                        "### 1 change would break something", "  - ``` pg.migrated.public.\"sum `of` all\".total ```");
        assertThat(check(script, "--json")
                        .json()
                        .at("/changes/0/affected/0/fqn")
                        .asString())
                .isEqualTo("pg.migrated.public.paid.total");
        assertThat(cairn.run("impact", "--sql", "-").status()).isEqualTo(2);
    }
}
