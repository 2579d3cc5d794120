package io.cairn.services;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.model.Tag;
import io.cairn.testing.TestMariaDb;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MySqlCrawlTest extends DeepCrawling {
    private TestMariaDb server;
    private String database;

    @BeforeEach
    void create() {
        server = TestMariaDb.shared();
        database = server.createDatabase();
        server.execute(database, """
                create table people (id int primary key, c7 varchar(60), tide enum('ebb', 'flood'), flags bit(4), born date, seen timestamp null,
                  huge decimal(30, 0), word varchar(9) character set latin1, photo blob, facts json, opens time, year year, share float);
                insert into people with recursive s(n) as (select 1 union all select n + 1 from s where n < 1000)
                  select n, concat('ann', n, '@planted.example.com'), if(n % 2, 'ebb', 'flood'), n % 7, if(n = 1, '0000-00-00', '2031-02-04'),
                    '2031-02-04 06:00:00', 1e25, if(n % 2, 'é', 'É'), x'00ff', '{"a": 1}', '06:00', 2031, n / 4 from s;
                create view contact as select upper(c7) as a, id + 1 as b from people;
                create table report (id int, total int)""");
    }

    @AfterEach
    void stopLogging() {
        if (server != null) {
            server.execute(
                    "",
                    "set global general_log = 0, slow_query_log = 0, long_query_time = default; truncate mysql.general_log; truncate mysql.slow_log");
        }
    }

    @Test
    void tracesViewsClassifiesAndProfiles() {
        server.execute(
                database,
                IntStream.range(0, 45)
                        .mapToObj(index -> index + " as c" + index)
                        .collect(joining(", ", "create table wide as select ", "")));
        deepCrawl(server.address(database));

        assertThat(sourcesOf("contact.a")).singleElement().asString().startsWith("people.c7");
        assertThat(tags("people.c7")).extracting(Tag::name).containsExactly(EMAIL);
        assertThat(history("people").get(0)).extracting("rowCount").isEqualTo(1000L);
        assertThat(profile("people.tide").distinctCount()).isEqualTo(2);
        assertThat(profile("people.word").distinctCount()).isEqualTo(2);
        assertThat(profile("people.flags").figures().max()).isEqualTo("6");
        assertThat(new BigDecimal(profile("people.huge").figures().max())).isEqualByComparingTo("1e25");
        assertThat(profile("people.share").figures().mean()).isEqualTo("125.125");
        assertThat(profile("wide.c44").figures().max()).isEqualTo("44");
    }

    @ParameterizedTest
    @ValueSource(strings = {"general_log = 1", "slow_query_log = 1, long_query_time = 0"})
    void readsLineageAndUseFromTheServersLogOnce(String setting) {
        server.execute("", "set global log_output = 'TABLE', " + setting);
        server.execute(
                database, "insert into report select id, sum(share) from people where c7 <> 'planted' group by id");
        server.execute("", "select total from " + database + ".report");
        server.execute(database, "select total from report");
        deepCrawl(server.address(database));
        deepCrawl(server.address(database));

        assertThat(sourcesOf("report.total")).anyMatch(source -> source.startsWith("people.share"));
        long report = asset("report").id();
        assertThat(cairn.catalog().usages().ofDatasets(List.of(report)).get(report))
                .extracting("queryCount", "writeCount")
                .containsExactly(2L, 1L);
    }
}
