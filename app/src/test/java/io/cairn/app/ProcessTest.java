package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.services.Cairn;
import io.cairn.services.Home;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Real processes on one home. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProcessTest {
    private static final int TABLES = 2_000;
    private static final int COLUMNS = 30;

    @TempDir
    Path folder;

    private Process process;

    @AfterEach
    void endProcess() throws InterruptedException {
        if (process != null) {
            process.destroyForcibly().waitFor();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterAKillInMidCrawlTheCatalogIsWholeAndTheIndexCatchesUp(boolean postgresStore) throws Exception {
        Commands cairn = new Commands(folder);
        String columns =
                IntStream.range(0, COLUMNS).mapToObj(number -> "c" + number).collect(Collectors.joining(","));
        String address = cairn.sqlite(IntStream.range(0, TABLES)
                .mapToObj(number -> "create table t" + number + " (" + columns + ");")
                .collect(Collectors.joining("", "begin;", "commit")));
        try (TestDatabase store = postgresStore ? TestPostgres.shared().createDatabase() : null) {
            if (store != null) {
                cairn.environment.put("CAIRN_STORE", store.address());
            }
            try (Cairn watcher = Cairn.open(Home.of(cairn.environment))) {
                process = cairn.start("crawl", address, "--name", "big");
                while (process.isAlive() && watcher.catalog().datasets().count(DatasetFilter.all()) == 0) {
                    Thread.sleep(5);
                }
                process.destroyForcibly().waitFor();
            }

            int stored;
            try (Cairn reopened = Cairn.open(Home.of(cairn.environment))) {
                List<Dataset> datasets = reopened.catalog()
                        .datasets()
                        .page(DatasetFilter.all(), null, TABLES)
                        .items();
                stored = datasets.size();
                assertThat(stored).isBetween(1, TABLES - 1);
                assertThat(reopened.catalog()
                                .columns()
                                .ofDatasets(datasets.stream().map(Dataset::id).toList())
                                .values())
                        .allMatch(list -> list.size() == COLUMNS);
                assertThat(reopened.runs().byId(1).orElseThrow().status()).isEqualTo(RunStatus.FAILED);
            }
            assertThat(indexed(cairn)).isEqualTo(stored);

            assertThat(cairn.run("crawl", address, "--json")
                            .succeeded()
                            .json()
                            .at("/counts/added")
                            .asInt())
                    .isEqualTo(TABLES - stored);
            assertThat(indexed(cairn)).isEqualTo(TABLES);
        }
    }

    @Test
    void commandsWorkBesideTheDemosServer() throws Exception {
        process = new Commands(folder).start("demo", "--port", "0");
        String line = process.inputReader(StandardCharsets.UTF_8).readLine();
        assertThat(line)
                .as(Files.readString(folder.resolve("errors.log")))
                .startsWith("Cairn is serving at http://127.0.0.1:");
        URI server = URI.create(line.substring(line.indexOf("http")));
        Commands beside = new Commands(folder);
        beside.environment.put("CAIRN_HOME", beside.home().resolve("demo").toString());
        assertThat(post(server, "{ datasets { totalCount } }")
                        .at("/datasets/totalCount")
                        .asInt())
                .isGreaterThan(20);

        beside.run("crawl", beside.sqlite("create table lighthouse (x)"), "--name", "coast")
                .succeeded();
        assertThat(post(server, "{ search(text: \"lighthouse\") { nodes { asset { fqn } } } }")
                        .at("/search/nodes/0/asset/fqn")
                        .asString())
                .isEqualTo("coast.lighthouse");

        post(server, "mutation { setDescription(fqn: \"coast.lighthouse\", description: \"beacon\") { id } }");
        assertThat(beside.run("search", "beacon").succeeded().out()).startsWith("coast.lighthouse");

        String run = post(server, "mutation { runPipeline(name: \"coast\") { id } }")
                .at("/runPipeline/id")
                .asString();
        RunStatus status = RunStatus.QUEUED;
        while (!status.isFinished()) {
            Thread.sleep(50);
            status = RunStatus.valueOf(post(server, "{ run(id: " + run + ") { status } }")
                    .at("/run/status")
                    .asString());
        }
        assertThat(status).isEqualTo(RunStatus.SUCCEEDED);

        process.destroy();
        process.waitFor();
        assertThat(Files.readString(beside.processErrors())).doesNotContain("Exception", "WARN", "ERROR");
    }

    private static int indexed(Commands cairn) {
        return cairn.run("search", "kind:table", "--json")
                .succeeded()
                .json()
                .get("totalCount")
                .asInt();
    }

    private static JsonNode post(URI server, String document) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(server.resolve("/graphql"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(
                        JsonMapper.shared().writeValueAsString(Map.of("query", document))))
                .build();
        JsonNode response = JsonMapper.shared()
                .readTree(HttpClient.newHttpClient()
                        .send(request, HttpResponse.BodyHandlers.ofString())
                        .body());
        assertThat(response.has("errors")).as("%s", response).isFalse();
        return response.get("data");
    }
}
