package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.ColumnProfile.Withheld;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.catalog.model.Figures;
import io.cairn.pipelines.ProfileSettings;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.pipelines.runs.StageReport;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a deep crawl does on every SQL source. */
abstract class DeepCrawlContract extends DeepCrawling {
    abstract void execute(String sql);

    abstract String address();

    @BeforeEach
    void createPeople() {
        execute("create table people as select n as id, " + ADDRESS + " as c7, n % 2 as phone_confirmed,"
                + " 'lot ' || n % 5 as lot from generate_series(1, 50) as s(n)");
    }

    @Test
    void classifiesThenProfiles() {
        execute("create table nobody (home_email text)");
        Run run = deepCrawl(address());

        assertThat(cairn.stageReports().of(run.id()))
                .extracting(StageReport::name)
                .startsWith("metadata", "lineage", "classification", "profiler");
        assertThat(counts(run, "profiler")).containsEntry("profiled", 2L).containsEntry("columnsWithCountsOnly", 2L);
        assertThat(labels("people.c7")).containsExactly("pii.email CLASSIFIER");
        assertThat(tags("people.c7").get(0).evidence()).contains("50 of 50");
        assertThat(tags("people.phone_confirmed")).isEmpty();
        assertThat(tags("nobody.home_email").get(0).confidence())
                .isLessThan(tags("people.c7").get(0).confidence());
        assertThat(profile("people.c7"))
                .extracting(
                        ColumnProfile::nullCount,
                        ColumnProfile::distinctCount,
                        ColumnProfile::withheld,
                        ColumnProfile::figures)
                .containsExactly(0L, 50L, Withheld.SENSITIVE, Figures.NONE);
        assertThat(profile("people.id").figures())
                .extracting(Figures::min, Figures::max, Figures::mean)
                .containsExactly("1", "50", "25.5");
        assertThat(profile("people.lot").figures().frequentValues()).contains(new Figures.FrequentValue("lot 3", 10));
        assertThat(history("people"))
                .extracting(DatasetProfile::rowCount, DatasetProfile::estimated)
                .containsExactly(tuple(50L, false));
    }

    @Test
    void profilesHugeNumbersAndEnums() {
        execute("create type tide as enum ('ebb', 'flood')");
        execute("create table odd (big decimal(30, 0), state tide)");
        execute("insert into odd values (10000000000000000000000000, 'ebb'), (10000000000000000000000000, 'flood')");
        deepCrawl(address());

        assertThat(profile("odd.big").figures().max()).isEqualTo("1" + "0".repeat(25));
        assertThat(Double.valueOf(profile("odd.big").figures().mean())).isEqualTo(1e25);
        assertThat(profile("odd.state").distinctCount()).isEqualTo(2);
    }

    @Test
    void tagsFollowViewsButNotCountsOrMasks() {
        execute("create view contact as select upper(c7) as a, md5(c7) as b, lot from people");
        execute("create view start as select left(a, 4) as a from contact");
        execute("create view tally as select lot, count(c7) as a from people group by lot");
        deepCrawl(address());

        assertThat(labels("contact.a")).containsExactly("pii.email PROPAGATED");
        assertThat(labels("start.a")).containsExactly("pii.email PROPAGATED");
        assertThat(profile("start.a").withheld()).isEqualTo(Withheld.SENSITIVE);
        assertThat(tags("contact.b")).isEmpty();
        assertThat(tags("tally.a")).isEmpty();

        execute("drop view start");
        execute("create view start as select left(lot, 4) as a from contact");
        execute("create view copy as select c7 from people");
        crawl(address());

        assertThat(tags("start.a")).isEmpty();
        assertThat(labels("copy.c7")).containsExactly("pii.email PROPAGATED");
    }

    @Test
    void skipsAnUnchangedTableUntilItsRowsOrItsTagsChange() {
        execute("create view contact as select c7 from people");
        deepCrawl(address());
        assertThat(counts(deepCrawl(address()), "profiler")).containsEntry("unchanged", 1L);
        assertThat(history("people")).hasSize(1);

        cairn.catalog().curations().rejectTag(asset("people.c7"), EMAIL, null);
        deepCrawl(address());
        assertThat(profile("people.c7").figures().min()).startsWith("ann1");
        assertThat(profile("contact.c7").figures().min()).startsWith("ann1");

        execute("delete from people where id > 40");
        deepCrawl(address());

        assertThat(history("people")).extracting(DatasetProfile::rowCount).containsExactly(40L, 50L, 50L);
        assertThat(tags("people.c7")).isEmpty();
    }

    @Test
    void readsTheUsersOwnKindsAtEveryCrawl() throws IOException {
        deepCrawl(address());
        Files.writeString(cairn.home().kindsFile(), "kinds:\n  - tag: plant.lot\n    values: [{pattern: 'lot \\d'}]\n");
        deepCrawl(address());
        assertThat(labels("people.lot")).containsExactly("plant.lot CLASSIFIER");
        assertThat(profile("people.lot").figures()).isEqualTo(Figures.NONE);

        Files.writeString(cairn.home().kindsFile(), "kinds:\n  - tag: Lot\n");
        Run run = deepCrawl(address(), ProfileSettings.DEFAULTS);
        assertThat(run.status()).isEqualTo(RunStatus.PARTIAL);
        assertThat(stage(run, "classification").error()).contains("classifiers.yaml", "2", "lower-case");
        assertThat(profile("people.id").withheld()).isEqualTo(Withheld.UNCHECKED);

        Files.delete(cairn.home().kindsFile());
        deepCrawl(address());

        assertThat(tags("people.lot")).isEmpty();
        assertThat(profile("people.lot").figures().min()).isEqualTo("lot 0");
    }

    @Test
    void oneDatasetsFailureStopsNothingElse() {
        execute("create view broken as select cast(c7 as integer) as a from people");
        Run run = deepCrawl(address(), ProfileSettings.DEFAULTS);

        assertThat(run.status()).isEqualTo(RunStatus.PARTIAL);
        assertThat(cairn.stageReports().of(run.id()).toString())
                .contains("broken")
                .doesNotContain("planted");
        assertThat(profile("people.id").figures().max()).isEqualTo("50");
    }

    @Test
    void obeysTheProfileOptions() {
        execute("create table secrets as select 'x' as home_email");
        Run run = deepCrawl(address(), new ProfileSettings(25L, 60L, 600L, List.of("\\w+\\.SEC"), 1L));

        assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(history("people"))
                .extracting(DatasetProfile::rowCount, DatasetProfile::rowCountExact, DatasetProfile::estimated)
                .containsExactly(tuple(50L, true, true));
        assertThat(history("secrets")).isEmpty();
        assertThat(labels("secrets.home_email")).containsExactly("pii.email CLASSIFIER");
    }
}
