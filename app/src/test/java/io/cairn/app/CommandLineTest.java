package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.app.Commands.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CommandLineTest {
    private Commands cairn;
    private String address;

    @BeforeEach
    void makeSource(@TempDir Path folder) {
        cairn = new Commands(folder);
        address = cairn.sqlite("""
                create table customerOrders (id integer primary key, total numeric not null, paid boolean);
                create table scratch (x);
                create view revenue as select sum(total) as total from customerOrders where paid
                """);
    }

    @Test
    void aCrawlEndsWithWhatItDidAndLeftOut() {
        Result first = cairn.run("crawl", address, "--exclude-tables", "SCR").succeeded();

        assertThat(first.out())
                .contains(
                        "Crawl of sqlite-shop: done",
                        "2 added, 0 changed",
                        "1 skipped: excluded by a filter",
                        "sqlite-shop.scratch");
        assertThat(first.err()).contains("metadata: listing sqlite-shop");

        cairn.sqlite("alter table customerOrders add note text; drop view revenue");
        JsonNode counts =
                cairn.run("run", "sqlite-shop", "--json").succeeded().json().get("counts");
        assertThat(List.of("added", "changed", "retired", "skipped"))
                .map(name -> counts.get(name).asInt())
                .containsExactly(0, 1, 1, 1);
    }

    @Test
    void oneUnreadableViewMakesItDoneInPart() {
        Result result =
                cairn.run("crawl", cairn.sqlite("create view broken as select x from scratch; drop table scratch"));

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).contains("done in part", "sqlite-shop.broken");
    }

    @Test
    void searchesAndShows() {
        cairn.run("crawl", address, "--name", "shop").succeeded();

        assertThat(cairn.run("search", "cust ord").succeeded().out()).startsWith("shop.customerOrders ");
        assertThat(cairn.run("--json", "search", "revenu")
                        .json()
                        .at("/hits/0/fqn")
                        .asString())
                .isEqualTo("shop.revenue");
        assertThat(cairn.run("show", "shop").succeeded().out()).contains("customerOrders", "revenue");
        assertThat(cairn.run("show", "shop.revenue").succeeded().out())
                .contains("Upstream\n  shop.customerOrders", "select sum(total)");
        assertThat(cairn.run("show", "shop.revenue.total", "--json")
                        .json()
                        .at("/sources/0/role")
                        .asString())
                .isEqualTo("AGGREGATE");
        assertThat(cairn.run("show", "shop.customerorders").err()).contains("Nearest: shop.customerOrders");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-x", "--", "@/etc/hostname", "a AND (", "\"", "tag:"})
    void anyTextCanBeSearchedFor(String text) {
        assertThat(cairn.run("search", "--json", "--", text)
                        .succeeded()
                        .json()
                        .get("totalCount")
                        .asInt())
                .isZero();
    }

    @Test
    void listsTheImpactOfAColumn() {
        cairn.run("crawl", address, "--name", "shop").succeeded();

        assertThat(cairn.run("impact", "shop.customerOrders.paid").succeeded().out())
                .contains("shop.revenue  view  chooses rows by it", "What could not be seen");
        assertThat(cairn.run("impact", "shop.customerOrders", "--json")
                        .json()
                        .at("/affected/0/path/1")
                        .asString())
                .isEqualTo("shop.revenue");
        assertThat(cairn.run("impact", "shop.customerOrders", "--csv").out().lines())
                .hasSize(3);
    }

    @Test
    void aDescriptionCannotDriveTheTerminal() {
        cairn.run("crawl", address, "--name", "shop").succeeded();
        cairn.graphql("mutation { setDescription(fqn: \"shop.revenue\", description: \"red \\u001b[31m\") { id } }");

        assertThat(cairn.run("show", "shop.revenue").out()
                        + cairn.run("search", "red").out())
                .contains("red \uFFFD[31m")
                .doesNotContain("\u001b");
    }

    @Test
    void aRunQueuedWithNoServerIsStillRun() {
        cairn.run("crawl", address, "--name", "shop").succeeded();

        JsonNode run = cairn.graphql("mutation { runPipeline(name: \"shop\") { id status } }")
                .get("runPipeline");

        assertThat(run.get("status").asString()).isEqualTo("QUEUED");
        assertThat(cairn.graphql("{ run(id: " + run.get("id") + ") { status } }")
                        .at("/run/status")
                        .asString())
                .isEqualTo("SUCCEEDED");
    }

    @Test
    void givesTheLineageOfAScriptOrABatchWithNoCatalog() {
        String script = "\uFEFFinsert into t select a + 1 as b from s where c > 0;\r\n";
        assertThat(cairn.runWithInput(script, "lineage", "-", "--dialect", "postgres")
                        .succeeded()
                        .out())
                .contains("t.b  <- s.a  transform", "filter: s.c");
        assertThat(cairn.runWithInput(script, "lineage", "-", "--json")
                        .json()
                        .at("/writes/0")
                        .asString())
                .isEqualTo("t");

        String requests = "not JSON\n{\"id\": \"q\", \"dialect\": \"ansi\", \"sql\": \"select a from s\"}\n";
        assertThat(cairn.runWithInput(requests, "lineage", "--batch", "-")
                        .succeeded()
                        .out()
                        .lines())
                .hasSize(2)
                .last()
                .asString()
                .contains("\"s.a\"");
        assertThat(cairn.home()).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            crawl                                   | 2 | ADDRESS
            craw x                                  | 2 | Did you mean
            crawl oracle://host                     | 2 | postgresql
            crawl sqlite:///x --tables *a           | 2 | not a regular expression
            crawl sqlite:///no/such.db              | 1 | /no/such.db
            run nightly                             | 1 | no pipeline named 'nightly'
            show a."b                               | 2 | never closed
            lineage no.sql --dialect oracle         | 2 | Unknown dialect
            lineage no.sql                          | 2 | no such file
            graphql {datasets} --variables [        | 2 | JSON object
            serve --port 99999                      | 2 | 99999
            """)
    void aMistakeGetsItsCauseAndNoStackTrace(String line, int status, String cause) {
        Result result = cairn.run(line.split(" ", -1));

        assertThat(result.status()).isEqualTo(status);
        assertThat(result.err()).contains(cause).doesNotContain("Exception", "\tat ");
        assertThat(result.out()).isEmpty();
    }
}
