package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Direction;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.core.Fqn;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.Progress;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.pipelines.runs.StageReport;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that crawl real sources into a fresh home. */
abstract class Crawling {
    @TempDir
    Path directory;

    Cairn cairn;

    @BeforeEach
    void openHome() {
        Home home = Home.at(directory.resolve("home"));
        cairn = Cairn.open(new Home(home.folder(), store(), home.keyFile()));
    }

    /** Null for the embedded one. */
    Address store() {
        return null;
    }

    @AfterEach
    void closeHome() {
        cairn.close();
    }

    Pipeline register(String address, String name, Scope scope) {
        return cairn.registration().register(ReachableSource.connect(Address.parse(address)), name, scope);
    }

    Run crawl(String address, Scope scope) {
        return cairn.queue().runNow(register(address, "src", scope), false, Progress.IGNORED);
    }

    /** Crawls as the source {@code src}, which must succeed. */
    Run crawl(String address) {
        Run run = crawl(address, Scope.all());
        assertThat(run.status()).as("%s", cairn.stageReports().of(run.id())).isEqualTo(RunStatus.SUCCEEDED);
        return run;
    }

    /** Runs the statements in a database file, and returns its address. */
    String file(String engine, String name, String... statements) {
        Path file = directory.resolve(name);
        try (Connection connection = DriverManager.getConnection("jdbc:" + engine + ":" + file);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return engine + "://" + file;
    }

    static Scope schemas(String include) {
        return Scope.of(NameFilter.all(), NameFilter.of(List.of(include), List.of()), NameFilter.all());
    }

    StageReport stage(Run run, String name) {
        return cairn.stageReports().of(run.id()).stream()
                .filter(stage -> stage.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<Dataset> datasets() {
        return cairn.catalog().datasets().page(DatasetFilter.all(), null, 1000).items();
    }

    /** The one dataset, or column of it, whose name ends like this. */
    Asset asset(String ending) {
        List<Dataset> datasets = cairn.catalog()
                .datasets()
                .page(new DatasetFilter(null, null, null, true), null, 1000)
                .items();
        List<Asset> matches = Stream.<Asset>concat(
                        datasets.stream(),
                        cairn
                                .catalog()
                                .columns()
                                .ofDatasets(datasets.stream().map(Dataset::id).toList())
                                .values()
                                .stream()
                                .flatMap(List::stream))
                .filter(asset -> asset.fqn().toString().endsWith("." + ending))
                .toList();
        assertThat(matches).as(ending).hasSize(1);
        return matches.get(0);
    }

    /** The last so many parts of the name. */
    static String ending(Asset asset, int parts) {
        List<String> all = asset.fqn().parts();
        return Fqn.format(all.subList(all.size() - parts, all.size()));
    }

    /** As {@code table.column ROLE}. */
    List<String> sourcesOf(String column) {
        long id = asset(column).id();
        return cairn.catalog().edges().columnLinks(List.of(id), Direction.UPSTREAM).get(id).stream()
                .map(link -> ending(byId(link.upstreamId()), 2) + " " + link.role())
                .toList();
    }

    List<Dataset> upstreamOf(String dataset) {
        return cairn.lineage().datasets(asset(dataset).id(), Direction.UPSTREAM, 1).stream()
                .map(reached -> (Dataset) byId(reached.assetId()))
                .toList();
    }

    Asset byId(long id) {
        return cairn.catalog().assets().byIds(List.of(id)).get(id);
    }
}
