package io.cairn.pipelines.notifications;

import static io.cairn.catalog.jooq.Tables.RUN;

import io.cairn.catalog.store.Database;
import io.cairn.core.CairnException;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.PipelineSpecification;
import io.cairn.pipelines.Pipelines;
import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.resources.Resolver;
import io.cairn.pipelines.runs.LogLine;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.pipelines.runs.Runs;
import io.cairn.pipelines.runs.StageReport;
import io.cairn.pipelines.runs.StageReports;
import io.cairn.pipelines.schedules.Schedules;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the ends of runs into messages, each once, whichever process ran them and however they ended. */
public record Announcer(
        Database database,
        Outbox outbox,
        Supplier<Resolver> resolver,
        @Nullable URI publicUrl) {
    public void announceFinished() {
        Runs runs = new Runs(database);
        for (long id : database.sql()
                .select(RUN.ID)
                .from(RUN)
                .where(RUN.TO_ANNOUNCE.isTrue(), RUN.FINISHED_AT.isNotNull())
                .orderBy(RUN.ID)
                .fetch(RUN.ID)) {
            runs.byId(id).ifPresent(this::announce);
        }
    }

    private void announce(Run run) {
        Pipeline pipeline = Pipelines.newest(database.sql(), run.pipelineId());
        PipelineSpecification.Audience audience = pipeline.specification().audience();
        boolean wanted = audience.on().contains(run.status());
        Set<String> emails = new TreeSet<>(wanted ? audience.emails() : List.of());
        Optional.ofNullable(run.request().scheduleId())
                .filter(id -> run.status() != RunStatus.SKIPPED)
                .flatMap(new Schedules(database)::byId)
                .ifPresent(schedule -> emails.addAll(schedule.emails()));
        String subject = "Cairn: " + pipeline.name() + " " + run.status().name().toLowerCase(Locale.ROOT) + " (run "
                + run.id() + ")";
        String body = body(run, pipeline);
        List<String> webhooks = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        try {
            if (wanted) {
                audience.webhooks()
                        .forEach(webhook ->
                                webhooks.add(resolver.get().variables(pipeline).resolve(webhook)));
            }
        } catch (CairnException e) {
            problems.add("No webhook was called: " + e.getMessage());
        }
        database.write(transaction -> {
            if (transaction
                            .sql()
                            .update(RUN)
                            .set(RUN.TO_ANNOUNCE, false)
                            .where(RUN.ID.eq(run.id()), RUN.TO_ANNOUNCE.isTrue())
                            .execute()
                    == 1) {
                emails.forEach(email -> outbox.add(transaction, run.id(), Outbox.Channel.MAIL, email, subject, body));
                webhooks.forEach(url -> outbox.add(
                        transaction, run.id(), Outbox.Channel.WEBHOOK, url, subject, json(run, pipeline, subject)));
                problems.forEach(problem -> Runs.addToLog(transaction, run.id(), LogLine.Level.WARNING, problem));
            }
        });
    }

    private String body(Run run, Pipeline pipeline) {
        StringJoiner text = new StringJoiner("\n", "", "\n");
        text.add("Run " + run.id() + " of " + pipeline.name() + " (version " + run.pipelineVersion() + ") ended as "
                + run.status() + " at " + run.finishedAt() + ".");
        Optional.ofNullable(run.error()).ifPresent(text::add);
        for (StageReport stage : new StageReports(database).of(run.id())) {
            text.add("\n" + stage.name() + ": " + stage.status() + " " + stage.counts());
            stage.notes().stream()
                    .filter(note -> note.kind().compareTo(Note.Kind.NOT_UNDERSTOOD) < 0)
                    .forEach(note -> text.add("  " + note.reason() + " (" + note.count() + ")"));
        }
        return text.add("\n" + link(run).orElse("For more, run: cairn logs " + run.id()))
                .toString();
    }

    private Optional<String> link(Run run) {
        return Optional.ofNullable(publicUrl)
                .map(url -> url.resolve("/runs/" + run.id()).toString());
    }

    /** Chat tools show {@code text} as it is. */
    private String json(Run run, Pipeline pipeline, String subject) {
        return Fields.NONE
                .with("text", subject)
                .with("pipeline", pipeline.name())
                .with("version", run.pipelineVersion())
                .with("run", Long.toString(run.id()))
                .with("status", run.status().name())
                .with("trigger", run.request().trigger().name())
                .with("finishedAt", String.valueOf(run.finishedAt()))
                .with("error", run.error())
                .with("url", link(run).orElse(null))
                .toJson();
    }
}
