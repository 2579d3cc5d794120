package io.cairn.catalog;

import static io.cairn.catalog.jooq.Tables.PROFILE_FIGURES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.ColumnProfile.Withheld;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.catalog.model.Figures;
import io.cairn.catalog.profiles.ProfileWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfilesTest extends SensitiveSuite {
    private static final Instant NOW = Instant.parse("2031-02-04T12:00:00Z");

    @Test
    void everyFigureComesBackAsItWent() {
        crawl(table("s.a", "x"));
        Figures figures = new Figures(
                "",
                "a\0\n\r\"b\uD83E\uDEA8",
                "10000000000000000000000000.5",
                "0",
                2L,
                new Figures.Lengths(0, 5_000_000_000L, 2.0),
                List.of(new Figures.Quantile(50, "1e25")),
                List.of(new Figures.Bucket("0", "1", 7)),
                List.of(new Figures.FrequentValue("null", 3)));
        profile("s.a.x", NOW.minusSeconds(1), withMin("old"));
        profile("s.a.x", NOW, figures);

        long id = asset("s.a.x").id();
        DatasetProfile table = new DatasetProfile(NOW, 10, true, false, null);
        assertThat(catalog.profiles().ofColumns(List.of(id)))
                .isEqualTo(Map.of(id, new ColumnProfile(id, table, 1L, 9L, null, null, figures)));
        assertThat(catalog.profiles().ofDatasets(List.of(asset("s.a").id()))).containsValue(table);
    }

    @Test
    void historyThinsWithAge() {
        crawl(table("s.a", "x"));
        for (int hours : List.of(9_601, 9_600, 2_401, 2_400, 72, 49, 48, 2, 1, 0)) {
            profile("s.a.x", NOW.minus(Duration.ofHours(hours)), withMin(Integer.toString(hours)));
        }

        assertThat(history(asset("s.a.x").id()))
                .extracting(profile -> profile.figures().min())
                .containsExactly("0", "1", "2", "48", "72", "2400", "9600");
    }

    @ParameterizedTest
    @ValueSource(strings = {"person", "classifier", "propagation"})
    void aLaterTagPurgesAllHistoryAndWhatIsBeingComputed(String tagger) {
        crawl(table("s.a", "x"), table("s.b", "x"));
        link("s.a.x", "s.b.x");
        profile("s.b.x", NOW.minusSeconds(2), withMin("first"));
        profile("s.b.x", NOW.minusSeconds(1), withMin("second"));

        switch (tagger) {
            case "person" -> tag("s.b.x", EMAIL);
            case "classifier" -> classify("s.b.x", EMAIL);
            default -> tag("s.a.x", EMAIL);
        }
        profile("s.b.x", NOW, withMin("computed before the tag"));

        assertThat(history(asset("s.b.x").id()))
                .hasSize(3)
                .extracting(ColumnProfile::nullCount, ColumnProfile::withheld, ColumnProfile::figures)
                .containsOnly(tuple(1L, Withheld.SENSITIVE, Figures.NONE));
    }

    @Test
    void aRetiredColumnKeepsItsCountsOnly() {
        crawl(table("s.a", "x", "y"));
        long id = asset("s.a.x").id();
        profile("s.a.x", NOW, withMin("gone"));
        profile("s.a.y", NOW, withMin("kept"));

        crawl(table("s.a", "y"));
        new ProfileWriter(catalog.database()).purgeRetired(source.id());

        assertThat(history(id))
                .extracting(ColumnProfile::withheld, ColumnProfile::figures)
                .containsExactly(tuple(Withheld.RETIRED, Figures.NONE));
        assertThat(history(asset("s.a.y").id()).get(0).figures().min()).isEqualTo("kept");
    }

    /** Thinning has deleted many of the rows before the tag comes. */
    @Test
    void purgedValuesLeaveNoCopyBehind() throws IOException {
        crawl(tables(4));
        List<String> names = new ArrayList<>(existing());
        Random random = new Random(1);
        for (int round = 0; round < 60; round++) {
            String name = names.get(round % names.size());
            profile(
                    name + ".a",
                    NOW.plusSeconds(round * 3_600L),
                    withMin(("<" + name + ">").repeat(1 + random.nextInt(120))));
        }
        Collections.shuffle(names, random);

        for (String name : names) {
            assertThat(storedBytes().contains("<" + name + ">")).isTrue();
            tag(name + ".a", EMAIL);
            assertThat(storedBytes().contains("<" + name + ">")).as(name).isFalse();
        }
    }

    /** Of PostgreSQL, only the rows are in reach. */
    private String storedBytes() throws IOException {
        StringBuilder bytes = new StringBuilder(
                catalog.database().sql().fetch(PROFILE_FIGURES).formatCSV());
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                bytes.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return bytes.toString();
    }
}
