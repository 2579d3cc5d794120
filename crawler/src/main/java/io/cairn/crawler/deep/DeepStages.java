package io.cairn.crawler.deep;

import io.cairn.catalog.curation.Propagation;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.profiles.ProfileState;
import io.cairn.catalog.profiles.ProfileWriter;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.connectors.spi.Session;
import io.cairn.core.schema.DatasetKind;
import io.cairn.crawler.Crawl;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.RunContext;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Classifies the datasets in scope, propagates their tags, and only then profiles them. */
public final class DeepStages {
    public static final String CLASSIFICATION = "classification";
    public static final String PROFILER = "profiler";

    private DeepStages() {}

    /**
     * Adds both stages to the run.
     *
     * @param connect opens one more session with the source
     * @param kindsFile the user's own kinds of sensitive data, if the file exists
     */
    public static void run(Crawl crawl, RunContext context, Supplier<Session> connect, Path kindsFile) {
        Limits limits = new Limits(
                crawl.specification().options().profile(), crawl.session().isMetered());
        List<Turn> turns = turns(crawl);
        try (Readers readers = Readers.open(crawl.session(), connect, Math.min(limits.threads(), turns.size()))) {
            context.stage(CLASSIFICATION, log -> {
                new ClassificationStage(crawl, limits, Rules.read(kindsFile), log).run(readers, turns);
                readers.refusal()
                        .ifPresent(reason ->
                                log.note(Note.Kind.NOTICE, "read over fewer connections than planned", reason));
            });
            context.stage(PROFILER, log -> new ProfileStage(crawl, limits, log).run(readers, turns));
        }
    }

    /** Brings tags and stored values in line with the source's inventory and lineage. Every crawl needs this. */
    public static void followChanges(Crawl crawl) {
        Propagation.redo(crawl.catalog().database());
        new ProfileWriter(crawl.catalog().database())
                .purgeRetired(crawl.source().id());
    }

    /** Those that have waited longest come first, so that crawls that run out of time still get round them all. */
    private static List<Turn> turns(Crawl crawl) {
        DatasetFilter ofSource = DatasetFilter.ofSource(crawl.source().id());
        List<Dataset> datasets = crawl.inScope(crawl.catalog()
                .datasets()
                .page(ofSource, null, Integer.MAX_VALUE - 1)
                .items());
        Map<Long, ProfileState> states = crawl.catalog()
                .profiles()
                .states(datasets.stream().map(Dataset::id).toList());
        return datasets.stream()
                .map(dataset -> new Turn(dataset, states.getOrDefault(dataset.id(), ProfileState.NEVER_VISITED)))
                .sorted(Comparator.comparing((Turn turn) -> turn.state().visitedAt())
                        .thenComparing(turn -> turn.dataset().kind() == DatasetKind.VIEW))
                .toList();
    }
}
