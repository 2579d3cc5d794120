package io.cairn.graphql.resolvers;

import static java.util.Objects.requireNonNullElse;

import io.cairn.catalog.store.Batches;
import io.cairn.graphql.execution.Batch;
import io.cairn.graphql.execution.Loaders;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.format.Shapes;
import io.cairn.pipelines.format.Units;
import io.cairn.pipelines.schedules.Schedule;
import io.cairn.pipelines.schedules.Timetable;
import io.cairn.services.Cairn;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Schedules. */
@Controller
final class ScheduleController {
    private static final int MOST_FIRINGS = 100;
    private static final Batch<Long, List<Schedule>> OF_PIPELINE = new Batch<>(
            "schedules",
            (cairn, ids) -> Batches.fetchGroups(
                    ids,
                    batch -> cairn.schedules().all().stream().collect(Collectors.groupingBy(Schedule::pipelineId))));

    @QueryMapping
    Connection<Schedule> schedules(Paging paging, Cairn cairn) {
        return paging.byName(cairn.schedules().all(), schedule -> schedule.name() + " " + schedule.id());
    }

    @QueryMapping
    List<Instant> previewSchedule(
            @Argument List<String> crons,
            @Argument @Nullable String timezone,
            @Argument @Nullable Integer count,
            Cairn cairn) {
        if (crons.size() > MOST_FIRINGS) {
            throw Shapes.invalid("At most " + MOST_FIRINGS + " crons can be previewed at once.");
        }
        return new Timetable(crons, timezone == null ? cairn.caller().author().zone() : Units.zone(timezone), null)
                .next(Instant.now(), bounded(count));
    }

    @MutationMapping
    List<Schedule> pause(@Argument String name, Cairn cairn) {
        return cairn.schedules().setPaused(name, true, cairn.caller().name());
    }

    @MutationMapping
    List<Schedule> resume(@Argument String name, Cairn cairn) {
        return cairn.schedules().setPaused(name, false, cairn.caller().name());
    }

    @MutationMapping
    Pipeline setSchedule(
            @Argument String pipeline,
            @Argument List<String> crons,
            @Argument @Nullable String timezone,
            @Argument @Nullable String concurrencyPolicy,
            Cairn cairn) {
        return cairn.administration().setSchedule(pipeline, crons, timezone, concurrencyPolicy);
    }

    @SchemaMapping(field = "schedules")
    CompletableFuture<List<Schedule>> schedulesOf(Pipeline pipeline, Loaders loaders) {
        return loaders.load(OF_PIPELINE, pipeline.id());
    }

    @SchemaMapping
    CompletableFuture<Pipeline> pipeline(Schedule schedule, Loaders loaders) {
        return loaders.load(Reads.PIPELINE, schedule.pipelineId());
    }

    @SchemaMapping
    List<String> crons(Schedule schedule) {
        return schedule.timetable().crons();
    }

    @SchemaMapping
    String timezone(Schedule schedule) {
        return schedule.timetable().zone().getId();
    }

    @SchemaMapping
    @Nullable
    Instant endOn(Schedule schedule) {
        return schedule.timetable().endOn();
    }

    @SchemaMapping(field = "nextFirings")
    List<Instant> firings(Schedule schedule, @Argument @Nullable Integer count) {
        return schedule.nextFirings(bounded(count));
    }

    private static int bounded(@Nullable Integer count) {
        if (count != null && (count < 0 || count > MOST_FIRINGS)) {
            throw Shapes.invalid("`count` must be from 0 to " + MOST_FIRINGS + ", not " + count + ".");
        }
        return requireNonNullElse(count, 5);
    }
}
