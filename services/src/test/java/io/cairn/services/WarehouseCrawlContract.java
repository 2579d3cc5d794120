package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cairn.catalog.history.HistoryCoverage;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.ColumnLink;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.catalog.model.Direction;
import io.cairn.catalog.model.Figures;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Tag;
import io.cairn.connectors.history.HistoryLimits;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.Address;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.ProfileSettings;
import io.cairn.pipelines.runs.Progress;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.testing.warehouse.AccountRecords;
import io.cairn.testing.warehouse.StandIn;
import io.cairn.testing.warehouse.TestWarehouse;
import io.cairn.testing.warehouse.Vendor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole crawls of a warehouse, through its real driver. */
abstract class WarehouseCrawlContract extends DeepCrawling {
    TestWarehouse warehouse;

    abstract Vendor vendor();

    abstract WarehouseClient connect(Address address);

    /** The system view with the warehouse's own lineage. */
    abstract List<String> reportedLineage();

    @BeforeEach
    void createPeople() {
        warehouse = TestWarehouse.of(vendor(), (address, statements) -> {
            try (WarehouseClient client = connect(Address.parse(address))) {
                statements.forEach(client::execute);
            }
        });
        warehouse.execute(
                "create table people (id decimal(9, 0), c7 string, lot string, born date); insert into people values "
                        + IntStream.rangeClosed(1, 50)
                                .mapToObj(n -> "(%d, 'ann%d@planted.example.com', 'lot %d', date '2031-02-0%d')"
                                        .formatted(n, n, n % 5, 1 + n % 3))
                                .collect(Collectors.joining(", "))
                                .concat("; create table copies (mail string, digest string)"));
    }

    @AfterEach
    void dropDatabase() {
        warehouse.close();
    }

    @Override
    Asset asset(String ending) {
        return super.asset(vendor().fold(ending));
    }

    private AccountRecords.Logged logged(String sql, Duration ago) {
        return AccountRecords.Logged.of(sql, warehouse.standIn().now().minus(ago), warehouse.path());
    }

    private String people() {
        return String.join(".", warehouse.path("people"));
    }

    private HistoryCoverage coverage() {
        return HistoryCoverage.of(
                        cairn.catalog().database(),
                        cairn.catalog().sources().all().get(0).id())
                .orElseThrow();
    }

    private ColumnLink linkInto(String column) {
        long id = asset(column).id();
        return cairn.catalog()
                .edges()
                .columnLinks(List.of(id), Direction.UPSTREAM)
                .get(id)
                .get(0);
    }

    @Test
    void aDeepCrawlClassifiesProfilesAndFollowsViews() {
        warehouse.execute("create view contact as select upper(c7) as a, lot from people");
        Run run = deepCrawl(warehouse.address());

        assertThat(labels("people.c7")).containsExactly("pii.email CLASSIFIER");
        assertThat(labels("contact.a")).containsExactly("pii.email PROPAGATED");
        assertThat(profile("people.c7").figures()).isEqualTo(Figures.NONE);
        assertThat(profile("people.c7").distinctCount()).isCloseTo(50, withinPercentage(10));
        Figures ids = profile("people.id").figures();
        assertThat(ids).extracting(Figures::min, Figures::max, Figures::mean).containsExactly("1", "50", "25.5");
        assertThat(ids.quantiles()).hasSize(5);
        assertThat(ids.histogram().stream().mapToLong(Figures.Bucket::count).sum())
                .isEqualTo(50);
        assertThat(profile("people.lot").figures().frequentValues())
                .hasSize(5)
                .contains(new Figures.FrequentValue("lot 3", 10));
        assertThat(history("people"))
                .extracting(DatasetProfile::rowCount, DatasetProfile::estimated)
                .containsExactly(tuple(50L, true));
        assertThat(history("contact")).isEmpty();
        assertThat(stage(run, "profiler").notes().toString()).contains("read_views=true");

        assertThat(counts(deepCrawl(warehouse.address() + "&read_views=true"), "profiler"))
                .containsEntry("unchanged", 2L)
                .containsEntry("profiled", 1L);
        assertThat(profile("contact.lot").distinctCount()).isEqualTo(5);
    }

    @Test
    void aTableCostsFourScansAndAnUnchangedOneNone() {
        StandIn standIn = warehouse.standIn();
        LongSupplier scans = () -> standIn.received().stream()
                .filter(sql -> sql.matches("(?is)/\\* cairn \\*/ select .* from \\S*people\\S*( .*)?"))
                .count();
        deepCrawl(warehouse.address());
        assertThat(scans.getAsLong()).isEqualTo(4);
        assertThat(standIn.received())
                .allMatch(sql -> sql.startsWith("/* cairn */"))
                .noneMatch(sql -> sql.contains("select") && sql.contains("planted"));

        deepCrawl(warehouse.address());
        assertThat(scans.getAsLong()).isEqualTo(4);

        warehouse.execute("delete from people where id > 40");
        deepCrawl(warehouse.address());
        assertThat(history("people")).extracting(DatasetProfile::rowCount).containsExactly(40L, 50L);
    }

    @Test
    void aLargeTableIsSampledInTheWarehouse() {
        warehouse.standIn();
        warehouse.execute(
                "create table big as select range as id, range % 7 as seventh, range % 4000 as few, date '2031-01-01' + (range % 3)::int4 as day from range(40000)");
        deepCrawl(warehouse.address(), new ProfileSettings(4000L, 60L, 600L, List.of(), 1L));

        assertThat(history("big").get(0).sampledRows()).isCloseTo(4000, withinPercentage(15));
        assertThat(profile("big.id").distinctCount()).isEqualTo(40_000);
        assertThat(profile("big.seventh").distinctCount()).isEqualTo(7);
        assertThat(profile("big.few").distinctCount()).isCloseTo(4000, withinPercentage(15));
        assertThat(profile("big.day").figures().histogram())
                .extracting(Figures.Bucket::from)
                .containsExactly("2031-01-01", "2031-01-02", "2031-01-03");
    }

    @Test
    void profilesEveryFamilyOfTypes() {
        warehouse.standIn();
        warehouse.execute("""
        create table odd (flag boolean, big decimal(30, 0), f double, bytes binary, stamp timestamp_ntz, doc variant, gone int);
        insert into odd values (true, 10000000000000000000000000, 'nan', 'ab', '2031-02-04 06:00:00', '{"a":1}', null),
          (true, 10000000000000000000000000, 2.5, null, '2031-02-05 06:00:00', '[]', null);
        create table nested as select {'found': c7} as inside, [id, id] as pair from people""");
        deepCrawl(warehouse.address());

        assertThat(profile("odd.flag").figures().frequentValues())
                .containsExactly(new Figures.FrequentValue("true", 2));
        assertThat(profile("odd.big").figures().max()).isEqualTo("1" + "0".repeat(25));
        assertThat(Double.valueOf(profile("odd.big").figures().mean())).isEqualTo(1e25);
        assertThat(profile("odd.f").figures())
                .extracting(Figures::mean, Figures::unmeasuredCount)
                .containsExactly("2.5", 1L);
        assertThat(profile("odd.bytes").figures().lengths().max()).isEqualTo(2);
        assertThat(profile("odd.stamp").figures().quantiles().get(4).value()).isEqualTo("2031-02-05T06:00:00Z");
        assertThat(profile("odd.doc").distinctCount()).isEqualTo(2);
        assertThat(profile("odd.gone").nullCount()).isEqualTo(2);
        assertThat(profile("nested.inside").figures()).isEqualTo(Figures.NONE);
        assertThat(profile("nested.pair").figures().lengths().min()).isPositive();
    }

    @Test
    void aTableWithoutSelectFailsAlone() {
        warehouse.standIn().revokeSelect(warehouse.path("copies"));
        Run run = deepCrawl(warehouse.address(), ProfileSettings.DEFAULTS);
        assertThat(run.status()).isEqualTo(RunStatus.PARTIAL);
        assertThat(stage(run, "classification").notes().toString()).contains("Grant SELECT");
        assertThat(profile("people.id").figures().max()).isEqualTo("50");
    }

    @Test
    void joinsTheHistoryWithWhatTheWarehouseReports() {
        AccountRecords records = warehouse.standIn().records();
        warehouse.execute("create table by_notebook (x string)");
        AccountRecords.Logged insert =
                logged("insert into copies select c7, md5(c7) from people where lot = 'planted'", Duration.ofHours(5));
        String id = records.log(List.of(
                logged("insert into copies select lot, lot from people", Duration.ofHours(6))
                        .asFailed(),
                insert));
        records.flow(id, insert.ended(), warehouse.path("people", "c7"), warehouse.path("copies", "mail"));
        records.flow(id, insert.ended(), warehouse.path("people", "c7"), warehouse.path("copies", "digest"));
        records.flow("other", insert.ended(), warehouse.path("people", "c7"), warehouse.path("by_notebook", "x"));
        records.flow("gone", insert.ended(), warehouse.path("people", "c7"), warehouse.path("scratch", "mail"));
        deepCrawl(warehouse.address());

        assertThat(linkInto("copies.mail").origins()).containsExactly(LineageOrigin.QUERY_LOG, LineageOrigin.SOURCE);
        assertThat(sourcesOf("copies.mail")).containsExactly(vendor().fold("people.c7") + " COPY");
        assertThat(linkInto("by_notebook.x").origins()).containsExactly(LineageOrigin.SOURCE);
        assertThat(labels("by_notebook.x")).containsExactly("pii.email PROPAGATED");
        assertThat(labels("copies.digest")).as("the SQL shows a mask").isEmpty();
        assertThat(datasets()).hasSize(3);
        assertThat(coverage().availability()).isEqualTo(HistoryCoverage.Availability.AVAILABLE);

        crawl(warehouse.address());
        assertThat(linkInto("copies.mail").evidenceIds()).hasSize(2);
    }

    @Test
    void countsLateStatementsOnceAndMissesNone() {
        StandIn standIn = warehouse.standIn();
        String read = "select lot from " + people();
        standIn.records()
                .log(List.of(
                        logged(read, Duration.ofDays(8)),
                        logged(read, Duration.ofDays(2)),
                        logged(read, Duration.ofMinutes(100)),
                        logged(read, Duration.ofMinutes(110)).lateBy(Duration.ofMinutes(90)),
                        logged(read, Duration.ofMinutes(1))));
        List<Long> counted = new ArrayList<>();
        for (int crawl = 0; crawl < 3; crawl++) {
            counted.add(counts(deepCrawl(warehouse.address()), "usage").get("statements"));
            standIn.advance(Duration.ofHours(2));
        }
        assertThat(counted).containsExactly(2L, 2L, 0L);
        assertThat(coverage().seen()).isEqualTo(4);
    }

    @Test
    void aLimitLeavesTheRestForTheNextCrawl() {
        AccountRecords.Logged read = logged("select lot from " + people(), Duration.ofDays(1));
        warehouse.standIn().records().log(Collections.nCopies(5, read));
        CrawlOptions options = CrawlOptions.shallow(Scope.all()).withHistoryLimits(new HistoryLimits(null, 2));
        Pipeline pipeline = cairn.registration()
                .register(ReachableSource.connect(Address.parse(warehouse.address())), "src", options);
        assertThat(Stream.generate(() -> cairn.queue().runNow(pipeline, false, Progress.IGNORED))
                        .limit(4)
                        .map(run -> counts(run, "lineage").get("statements")))
                .containsExactly(2L, 2L, 1L, 0L);
    }

    @Test
    void whatCannotBeSeenLowersTheCoverageAndNamesTheCure() {
        StandIn standIn = warehouse.standIn();
        standIn.records().log(List.of(logged("select lot from " + people(), Duration.ofHours(9))));
        standIn.records().redact(true);
        standIn.revoke(reportedLineage());
        crawl(warehouse.address());
        assertThat(coverage().availability()).isEqualTo(HistoryCoverage.Availability.PARTIAL);
        assertThat(coverage().reason()).contains("hides the text", "GRANT");

        standIn.records().redact(false);
        standIn.grant(reportedLineage());
        standIn.records()
                .flow(
                        "a",
                        standIn.now().minus(Duration.ofHours(9)),
                        warehouse.path("people", "c7"),
                        warehouse.path("copies", "mail"));
        crawl(warehouse.address());
        assertThat(coverage())
                .extracting(HistoryCoverage::availability, HistoryCoverage::seen)
                .containsExactly(HistoryCoverage.Availability.AVAILABLE, 1L);

        standIn.records()
                .log(List.of(logged(
                        "insert into copies select lot, lot from people" + " ".repeat(100_000) + "_of_old",
                        Duration.ofHours(2))));
        crawl(warehouse.address());
        crawl(warehouse.address());
        assertThat(coverage().reason()).contains("give no lineage");
        assertThat(linkInto("copies.mail").origins()).containsExactly(LineageOrigin.SOURCE);
    }

    @Test
    void theSourcesTagsAreKeptApartAndCanMakeAColumnSensitive() {
        AccountRecords records = warehouse.standIn().records();
        warehouse.execute("create view lots as select lot from people");
        deepCrawl(warehouse.address());
        cairn.catalog().curations().addTags(asset("people"), List.of("mine"), null);
        records.tag(warehouse.path("people"), "tier", "gold");
        records.tag(warehouse.path(), "team", "");
        records.tag(warehouse.path("people", "lot"), "pii", "Health");
        crawl(warehouse.address());

        assertThat(labels("people")).containsExactly("mine PERSON", "tier=gold SOURCE");
        assertThat(cairn.catalog()
                        .curations()
                        .of(((Dataset) asset("people")).containerId())
                        .tags())
                .extracting(Tag::name)
                .containsExactly("team");
        assertThat(labels("people.lot")).containsExactly("pii.health SOURCE", "pii=Health SOURCE");
        assertThat(labels("lots.lot")).containsExactly("pii.health PROPAGATED");
        assertThat(profile("people.lot").figures()).isEqualTo(Figures.NONE);

        cairn.catalog().curations().removeTags(asset("people.lot"), List.of("pii.health"), null);
        crawl(warehouse.address());
        assertThat(labels("people.lot")).containsExactly("pii=Health SOURCE");
        assertThat(labels("lots.lot")).isEmpty();

        records.removeTags();
        crawl(warehouse.address());
        assertThat(labels("people")).containsExactly("mine PERSON");
    }

    /** The fault strikes before each of the inventory's statements in turn, after the first, which is the census. */
    @ParameterizedTest
    @ValueSource(strings = {"token", "database", "schema", "table"})
    void aTokenOrGrantLostInMidCrawlRetiresNothing(String lost) {
        StandIn standIn = warehouse.standIn();
        warehouse.execute("create view contact as select c7 from people");
        Pipeline pipeline = register(warehouse.address(), "src", Scope.all());
        cairn.queue().runNow(pipeline, false, Progress.IGNORED);
        List<Dataset> before = datasets();
        List<String> sent = standIn.received();

        int census = IntStream.range(0, sent.size())
                .filter(index -> sent.get(index).contains("count(*)"))
                .findFirst()
                .orElseThrow();
        int columns = IntStream.range(0, sent.size())
                .filter(index -> sent.get(index).contains("information_schema.columns"))
                .findFirst()
                .orElseThrow();
        List<String> path =
                warehouse.path("people").subList(0, lost.equals("database") ? 1 : lost.equals("schema") ? 2 : 3);

        assertThat(columns - census).isGreaterThan(4);
        for (String next : sent.subList(census + 1, columns + 1)) {
            AtomicBoolean begun = new AtomicBoolean();
            standIn.beforeEachStatement(sql -> {
                boolean due = begun.get() && sql.equals(next);
                begun.compareAndSet(false, sql.equals(sent.get(census)));
                if (due && lost.equals("token")) {
                    standIn.expireTokens(true);
                } else if (due) {
                    standIn.revoke(path);
                }
            });
            Run run = cairn.queue().runNow(pipeline, true, Progress.IGNORED);
            assertThat(datasets())
                    .as(next)
                    .extracting(Dataset::id, Dataset::schemaVersion)
                    .isEqualTo(before.stream()
                            .map(old -> tuple(old.id(), old.schemaVersion()))
                            .toList());
            assertThat(stage(run, "metadata").toString()).as(next).containsAnyOf("expired", "grant", "privilege");
            standIn.expireTokens(false);
            standIn.grant(path);
        }

        standIn.beforeEachStatement(sql -> {});
        warehouse.execute("drop view contact");
        assertThat(counts(cairn.queue().runNow(pipeline, false, Progress.IGNORED), "metadata"))
                .containsEntry("retired", 1L);
    }
}
