package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.model.Source;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunRequest;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.pipelines.runs.Trigger;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ScheduledCrawlsTest extends Applying {
    @AutoClose
    private final TestDatabase postgres = TestPostgres.shared().createDatabase();

    @Test
    void aShallowAndADeepPipelineShareASourceAndFireAcrossARestartWithoutOverlapping() {
        postgres.execute("create table readers (email text); insert into readers values ('ann@example.org')");
        apply(
                depot("library", postgres, ""),
                metadata("shallow", "shallow", "dataos://library", "schedule: {crons: ['* * * * * ?']}"),
                metadata("deep", "deep", "dataos://library", "schedule: {crons: ['*/3 * * * * ?']}"));
        Instant restart = Instant.MIN;
        for (int life = 0; life < 2; life++) {
            Instant start = Instant.now();
            restart = start;
            cairn.startWorking();
            until(() -> Stream.of("shallow", "deep")
                    .allMatch(name -> runsOf(name).stream()
                            .anyMatch(run -> run.status() == RunStatus.SUCCEEDED
                                    && run.request().dueAt().isAfter(start))));
            cairn.close();
            openHome();
        }

        assertThat(cairn.catalog().sources().all()).extracting(Source::name).containsExactly("library");
        assertThat(cairn.catalog()
                        .profiles()
                        .ofDatasets(List.of(asset("readers").id())))
                .hasSize(1);
        for (String name : List.of("shallow", "deep")) {
            List<Run> started =
                    runsOf(name).stream().filter(run -> run.startedAt() != null).toList();
            assertThat(runsOf(name))
                    .allSatisfy(run -> assertThat(run.queuedAt())
                            .isAfterOrEqualTo(run.request().dueAt()))
                    .extracting(run -> run.request().dueAt())
                    .doesNotHaveDuplicates();
            assertThat(started.get(0).finishedAt()).isBefore(restart);
            IntStream.range(1, started.size())
                    .forEach(index -> assertThat(started.get(index).startedAt())
                            .isAfterOrEqualTo(started.get(index - 1).finishedAt()));
        }
    }

    @Test
    void cancellingARunCancelsItsQueryAtTheSource() {
        postgres.execute("create view slow as select pg_sleep(100)::text as nap");
        String sleeping =
                "select pid from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()";
        apply(metadata("deep", "deep", postgres.address(), ""));
        cairn.startWorking();
        long id = cairn.queue()
                .enqueue(cairn.pipelines().get("deep"), RunRequest.of(Trigger.API, "ann", false))
                .id();
        until(() -> !query(postgres, sleeping).isEmpty());

        cairn.runs().cancel(id, "ann");

        assertThat(cairn.runs().await(id, run -> {}).status()).isEqualTo(RunStatus.CANCELLED);
        assertThat(query(postgres, sleeping)).isEmpty();
    }

    @Test
    void aConnectionTestNamesTheMissingGrantsAndTheyAreTheCure() {
        String login = postgres.server().createLogin("pw");
        postgres.execute("create schema desk; create table desk.loans (id int); create extension pg_stat_statements");
        String address = postgres.address(login, "pw");

        ConnectionCheck check = cairn.administration().testConnection(address);
        assertThat(check.stages())
                .extracting(stage -> stage.stage() + " " + stage.extent())
                .containsExactly(
                        "metadata FULL", "lineage PARTIAL", "classification PARTIAL", "profiler NONE", "usage PARTIAL");
        check.stages().stream()
                .flatMap(stage -> stage.gaps().stream())
                .map(gap -> gap.cure().replaceAll("^Run |\\.$", ""))
                .distinct()
                .forEach(postgres::execute);

        assertThat(cairn.administration().testConnection(address).stages())
                .extracting(ConnectionCheck.StageAccess::extent)
                .containsOnly(ConnectionCheck.Extent.FULL);
        assertThat(cairn.administration()
                        .testConnection(postgres.address(login, "wrong"))
                        .error())
                .contains("password");
        assertThat(cairn.catalog().sources().all()).isEmpty();
    }
}
