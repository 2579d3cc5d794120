package io.cairn.pipelines;

import static io.cairn.catalog.jooq.Tables.RUN;
import static io.cairn.catalog.jooq.Tables.SCHEDULE;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.store.Database;
import io.cairn.core.Fqn;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunQueue;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.pipelines.schedules.Schedule;
import io.cairn.pipelines.schedules.Scheduler;
import io.cairn.pipelines.schedules.Schedules;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulerTest extends BothStores {
    private static final String HOURLY = "schedule: {crons: ['0 * * * *']}";

    @Test
    void aThousandSchedulesFireOnceEachOnTwoServers() {
        // The files are made first, so that the one firing lies only a little ahead.
        String files = IntStream.range(0, 1_000)
                .mapToObj(number -> crawl("p" + number, "sqlite:///x.db", "schedule: {crons: ['0 0 0 1 1 ? 2099']}"))
                .collect(Collectors.joining("\n---\n"));
        apply(files);
        ZonedDateTime due = ZonedDateTime.now(ZoneOffset.UTC).plusSeconds(3).withNano(0);
        database.sql()
                .update(SCHEDULE)
                .set(SCHEDULE.CRONS, Fqn.quote(due.format(DateTimeFormatter.ofPattern("s m H d M ? yyyy"))))
                .execute();

        try (Database second = connect();
                Scheduler one = Scheduler.start(database);
                Scheduler other = Scheduler.start(second);
                RunQueue queue = queue((queued, context) -> {})) {
            queue.startWorkers(2);
            until(() -> database.sql().fetchCount(RUN, RUN.FINISHED_AT.isNotNull()) >= 1_000);
        }

        assertThat(runs())
                .hasSize(1_000)
                .allSatisfy(run -> {
                    assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
                    assertThat(run.request().dueAt()).isEqualTo(due.toInstant()).isBeforeOrEqualTo(run.queuedAt());
                })
                .extracting(Run::pipelineId)
                .doesNotHaveDuplicates();
    }

    @Test
    void missedFiringsCollapseIntoOne() {
        save("p", HOURLY);
        Schedules schedules = new Schedules(database);
        Schedule schedule = schedules.all().get(0);
        Instant later = Instant.now().plus(Duration.ofDays(3));

        assertThat(schedules.fireIfDue(schedule.id(), later).orElseThrow()).isAfter(later);
        schedules.fireIfDue(schedule.id(), later);

        assertThat(runs())
                .extracting(run -> run.request().dueAt())
                .containsExactly(
                        schedule.timetable().after(schedule.firedThrough()).orElseThrow());
    }

    @Test
    void aPauseOutlastsAChangeAndIsNotMadeUpFor() {
        save("p", "schedule: {crons: ['0 0 1 1 *']}");
        Schedules schedules = new Schedules(database);
        long id = schedules.setPaused("p", true, "ann").get(0).id();
        save("p", "retries: 1, schedule: {crons: ['0 0 1 1 *']}");
        database.sql().update(SCHEDULE).set(SCHEDULE.FIRED_THROUGH, 0L).execute();

        assertThat(schedules.fireIfDue(id, Instant.now())).isEmpty();
        schedules.setPaused("p", false, "ann");
        assertThat(schedules.fireIfDue(id, Instant.now())).isPresent();
        assertThat(runs()).isEmpty();
    }

    @Test
    void nothingFiresAfterItsEnd() {
        save("p", "schedule: {crons: ['* * * * *'], endOn: '" + Instant.now().plus(Duration.ofHours(1)) + "'}");
        Schedules schedules = new Schedules(database);

        assertThat(schedules.fireIfDue(
                        schedules.all().get(0).id(), Instant.now().plus(Duration.ofDays(1))))
                .isEmpty();
        assertThat(runs()).isEmpty();
    }
}
