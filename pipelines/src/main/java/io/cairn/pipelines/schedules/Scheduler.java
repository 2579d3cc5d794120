package io.cairn.pipelines.schedules;

import static io.cairn.catalog.jooq.Tables.SCHEDULE;
import static java.util.Objects.requireNonNullElse;

import io.cairn.catalog.store.Database;
import io.cairn.core.CairnException;
import io.cairn.pipelines.runs.Repeating;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jooq.impl.DSL;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;
import org.quartz.impl.DirectSchedulerFactory;
import org.quartz.simpl.RAMJobStore;
import org.quartz.simpl.SimpleThreadPool;
import org.slf4j.LoggerFactory;

/**
 * Fires schedules on time. Quartz holds one alarm for each, in memory; what has fired is in the store, so an alarm that
 * rings twice, or on two servers, does no harm.
 */
public final class Scheduler implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);
    private static final int THREADS = 2;

    private final Database database;
    private final Schedules schedules;
    private final org.quartz.Scheduler quartz;
    private final Repeating follower;
    private long position;

    private Scheduler(Database database) throws SchedulerException {
        this.database = database;
        this.schedules = new Schedules(database);
        String name = "schedules-" + UUID.randomUUID();
        SimpleThreadPool threads = new SimpleThreadPool(THREADS, Thread.NORM_PRIORITY);
        threads.setMakeThreadsDaemons(true);
        DirectSchedulerFactory.getInstance().createScheduler(name, name, threads, new RAMJobStore());
        quartz = DirectSchedulerFactory.getInstance().getScheduler(name);
        quartz.setJobFactory((firing, scheduler) ->
                context -> ring(Long.parseLong(context.getJobDetail().getKey().getName())));
        quartz.start();
        follower = Repeating.every(POLL, "schedule-follower", this::followChanges);
    }

    /** Schedules that any process saves later are taken in as well. */
    public static Scheduler start(Database database) {
        try {
            return new Scheduler(database);
        } catch (SchedulerException e) {
            throw new IllegalStateException("Quartz did not start", e);
        }
    }

    /** The alarm of a schedule that is gone rings once more, for nothing. */
    private synchronized void followChanges() {
        long newest = requireNonNullElse(
                database.sql()
                        .select(DSL.max(SCHEDULE.CHANGE_NUMBER))
                        .from(SCHEDULE)
                        .fetchSingle()
                        .value1(),
                0L);
        if (newest > position) {
            for (Schedule schedule : Schedules.fetch(database.sql(), SCHEDULE.CHANGE_NUMBER.gt(position))) {
                schedule.due(Instant.now()).ifPresent(due -> setAlarm(schedule.id(), due));
            }
            position = newest;
        }
    }

    private synchronized void ring(long id) {
        try {
            schedules.fireIfDue(id, Instant.now()).ifPresent(next -> setAlarm(id, next));
        } catch (CairnException e) {
            LoggerFactory.getLogger(Scheduler.class)
                    .warn("A schedule could not fire, and will try again: {}", e.getMessage());
            setAlarm(id, Instant.now().plus(AFTER_FAILURE));
        }
    }

    /** Each alarm has a key of its own, since Quartz removes the one that is ringing when its job returns. */
    private void setAlarm(long id, Instant time) {
        JobDetail job = JobBuilder.newJob(org.quartz.Job.class)
                .withIdentity(Long.toString(id))
                .build();
        try {
            quartz.deleteJob(job.getKey());
            quartz.scheduleJob(
                    job,
                    TriggerBuilder.newTrigger()
                            .startAt(java.util.Date.from(time))
                            .withSchedule(
                                    SimpleScheduleBuilder.simpleSchedule().withMisfireHandlingInstructionFireNow())
                            .build());
        } catch (SchedulerException e) {
            LoggerFactory.getLogger(Scheduler.class).debug("No alarm was set, since the server is stopping", e);
        }
    }

    @Override
    public void close() {
        follower.close();
        try {
            quartz.shutdown(true);
        } catch (SchedulerException e) {
            throw new IllegalStateException("Quartz did not stop", e);
        }
    }
}
