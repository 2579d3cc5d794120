package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.history.HistoryCoverage;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.catalog.usage.Usage;
import io.cairn.catalog.usage.Usages;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.core.schema.DatasetKind;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.Progress;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.jr.ob.JSON;

/** The base of tests that crawl with a query log. */
abstract class LogCrawling extends Crawling {
    static final Instant NOON = Instant.parse("2021-03-04T12:00:00Z");

    private long seconds;

    Path log() {
        return directory.resolve("queries.jsonl");
    }

    /** Adds statements of one session to the log. A session is named after its user, as in {@code ann-1}. */
    void ran(String session, String... statements) {
        List<String> lines = Stream.of(statements)
                .map(sql -> JSON.std.asString(Map.of(
                        "query",
                        sql,
                        "session",
                        session,
                        "user",
                        session.split("-", -1)[0],
                        "time",
                        NOON.plusSeconds(seconds++).toString())))
                .toList();
        try {
            Files.write(log(), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void nextDay() {
        seconds += ChronoUnit.DAYS.getDuration().toSeconds();
    }

    CrawlOptions withLog() {
        return CrawlOptions.shallow(Scope.all()).withQueryLog(log().toString());
    }

    Run crawl(String address, CrawlOptions options) {
        Pipeline pipeline =
                cairn.registration().register(ReachableSource.connect(Address.parse(address)), "src", options);
        Run run = cairn.queue().runNow(pipeline, false, Progress.IGNORED);
        assertThat(run.status()).as("%s", cairn.stageReports().of(run.id())).isEqualTo(RunStatus.SUCCEEDED);
        return run;
    }

    List<String> tablesBehind(String dataset) {
        return upstreamOf(dataset).stream().map(table -> ending(table, 2)).toList();
    }

    List<String> placeholders() {
        return cairn
                .catalog()
                .datasets()
                .page(new DatasetFilter(null, null, DatasetKind.PLACEHOLDER, false), null, 100)
                .items()
                .stream()
                .map(Dataset::name)
                .toList();
    }

    /** Null if unknown. */
    Usage usage(String ending) {
        Asset asset = asset(ending);
        Usages usages = cairn.catalog().usages();
        List<Long> ids = List.of(asset.id());
        return (asset instanceof Dataset ? usages.ofDatasets(ids) : usages.ofColumns(ids)).get(asset.id());
    }

    HistoryCoverage coverage() {
        return HistoryCoverage.of(cairn.catalog().database(), datasets().get(0).sourceId())
                .orElseThrow();
    }

    /** Every file of the home, with its bytes read as text. */
    String storedBytes() throws IOException {
        StringBuilder bytes = new StringBuilder();
        try (Stream<Path> files = Files.walk(directory.resolve("home"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                bytes.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return bytes.toString();
    }
}
