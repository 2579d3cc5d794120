package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.pipelines.ProfileSettings;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.Run;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PostgresDeepCrawlTest extends DeepCrawlContract {
    private static final ProfileSettings ONE_CONNECTION = new ProfileSettings(null, null, null, List.of(), 1L);

    private final TestDatabase postgres = TestPostgres.shared().createDatabase();

    @AfterEach
    void drop() {
        postgres.close();
    }

    @Override
    void execute(String sql) {
        postgres.execute(sql);
    }

    @Override
    String address() {
        return postgres.address();
    }

    @Test
    void aRejectionOutlastsRenames() {
        deepCrawl(address());
        cairn.catalog().curations().removeTags(asset("people.c7"), List.of(EMAIL), null);
        execute("alter table people rename to folk; alter table folk rename c7 to email");
        deepCrawl(address());

        assertThat(tags("folk.email")).isEmpty();
        assertThat(history("folk")).hasSize(2);
    }

    @Test
    void profilesMaterializedViewsThatHaveRows() {
        execute("create materialized view filled as select lot from people");
        execute("create materialized view unfilled as select lot from people with no data");
        Run run = deepCrawl(address());

        assertThat(profile("filled.lot").distinctCount()).isEqualTo(5);
        assertThat(counts(run, "profiler")).containsEntry("skipped", 1L);
    }

    @Test
    void theStatementsInPgStatStatementsAreNotProfiled() {
        execute("create extension pg_stat_statements");
        deepCrawl(address());

        assertThat(history("pg_stat_statements")).isEmpty();
        assertThat(history("people")).hasSize(1);
    }

    @Test
    void aLostConnectionCostsOneDataset() {
        execute("create view a_fatal as select 1 as a where pg_terminate_backend(pg_backend_pid())");
        execute("create view later as select lot from people");
        Run run = deepCrawl(address(), ONE_CONNECTION);

        assertThat(counts(run, "classification")).containsEntry("failed", 1L);
        assertThat(counts(run, "profiler")).containsEntry("profiled", 2L);
    }

    @Test
    void whatTimeLeavesOutIsFirstInTheNextCrawl() {
        execute("create view a_slow as select 1 as a from pg_sleep(30)");
        execute("create view later as select lot from people");
        ProfileSettings hurried = new ProfileSettings(null, 3L, 6L, List.of(), 1L);
        Run run = deepCrawl(address(), hurried);
        assertThat(stage(run, "classification").notes())
                .extracting(Note::kind)
                .containsExactly(Note.Kind.FAILED, Note.Kind.SKIPPED);
        assertThat(history("later")).isEmpty();

        deepCrawl(address(), hurried);

        assertThat(history("later")).hasSize(1);
    }
}
