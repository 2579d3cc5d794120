package io.cairn.catalog;

import static io.cairn.catalog.jooq.Tables.CATALOG_STATE;
import static io.cairn.catalog.jooq.Tables.COLUMN_EDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.cairn.catalog.curation.SensitiveColumns;
import io.cairn.catalog.curation.Verdicts;
import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.Figures;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Page;
import io.cairn.catalog.model.Tag;
import io.cairn.core.NameCase;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PropagationTest extends SensitiveSuite {
    private static final String PROPAGATED = EMAIL + " PROPAGATED";

    @BeforeEach
    void crawlAChain() {
        crawl(table("s.a", "x::1").nativeId("7"), table("s.b", "x"), table("s.c", "x"), table("s.d", "x"));
        link("s.a.x", "s.b.x");
        link("s.b.x", "s.c.x");
    }

    @Test
    void aVerdictFollowsValuesAndShowsItsPath() {
        link(LineageOrigin.QUERY_LOG, "s.c.x", "s.d.x", false);
        classify("s.a.x", EMAIL);
        propagate();

        assertThat(tags("s.a.x")).containsExactly(new Tag(EMAIL, Tag.Origin.CLASSIFIER, 0.9, "looks so", null, null));
        assertThat(labels("s.c.x")).containsExactly(PROPAGATED);
        assertThat(path("s.c.x")).containsExactly(id("s.a.x"), id("s.b.x"));
        assertThat(tags("s.d.x")).isEmpty();
        assertThat(search("tag:pii.email")).contains(id("s.a.x"), id("s.c.x")).doesNotContain(id("s.d.x"));
    }

    @Test
    void aPersonsTagSpreadsAtOnceAndACycleDoesNotKeepItAlive() {
        link("s.c.x", "s.a.x");
        tag("s.a.x", EMAIL);
        tag("s.a.x", "gold");
        assertThat(labels("s.c.x")).containsExactly(PROPAGATED);
        assertThat(search("tag:pii.email")).contains(id("s.c.x"));

        untag("s.a.x", EMAIL);

        assertThat(labels("s.a.x")).containsExactly("gold PERSON");
        assertThat(tags("s.c.x")).isEmpty();
        assertThat(search("tag:pii.email")).isEmpty();
        assertThat(catalog.sensitiveColumns().rejectedTags(List.of(id("s.a.x"))).get(id("s.a.x")))
                .isEmpty();
    }

    @Test
    void aTagCrossesSourcesToAnyDepth() {
        long start = id("s.a.x");
        long border = id("s.c.x");
        tag("s.a.x", EMAIL);
        source = createSource("lake", NameCase.LOWER);
        crawl(tables(30));
        IntStream.range(0, 29).forEach(step -> link("s.t" + step + ".a", "s.t" + (step + 1) + ".a"));
        link("s.t29.a", "s.t0.a");
        long entry = id("s.t0.a");
        catalog.database()
                .write(transaction -> transaction
                        .sql()
                        .update(COLUMN_EDGE)
                        .set(COLUMN_EDGE.UPSTREAM_ID, border)
                        .where(COLUMN_EDGE.DOWNSTREAM_ID.eq(entry))
                        .execute());
        propagate();

        assertThat(path("s.t29.a")).hasSize(32).startsWith(start).contains(border, entry);
    }

    @Test
    void aRejectionStopsTheTagUntilItIsConfirmed() {
        tag("s.a.x", EMAIL);
        untag("s.b.x", EMAIL);
        propagate();
        assertThat(tags("s.b.x")).isEmpty();
        assertThat(tags("s.c.x")).isEmpty();

        catalog.curations().confirmTag(asset("s.b.x"), EMAIL, null);

        assertThat(tags("s.b.x"))
                .extracting(Tag::origin, Tag::decision)
                .containsExactly(tuple(Tag.Origin.PERSON, Tag.Decision.CONFIRMED));
        assertThat(path("s.c.x")).containsExactly(id("s.b.x"));
    }

    @Test
    void decisionsOutlastNewVerdictsAndRenames() {
        classify("s.a.x", EMAIL, "pii.phone");
        catalog.curations().rejectTag(asset("s.a.x"), EMAIL, null);
        catalog.curations().confirmTag(asset("s.a.x"), "pii.phone", null);

        crawl(table("s.a", "renamed::1").nativeId("7"), table("s.b", "x"), table("s.c", "x"), table("s.d", "x"));
        classify("s.a.renamed");
        classify("s.a.renamed", EMAIL);
        assertThat(labels("s.a.renamed")).containsExactly("pii.phone PERSON");
        propagate();

        assertThat(labels("s.c.x")).containsExactly("pii.phone PROPAGATED");
    }

    @Test
    void aDecisionNeedsAnInferredTag() {
        classify("s.a.x", EMAIL);

        assertThatThrownBy(() -> catalog.curations().rejectTag(asset("s.a.x"), "pii.emial", null))
                .hasMessage("shop.s.a.x has no inferred tag 'pii.emial'. Name one of: pii.email.");
        assertThat(catalog.curations().of(id("s.a.x")).version()).isZero();
    }

    @Test
    void aTagGoesWithItsEdgeOrItsColumn() {
        tag("s.a.x", EMAIL);
        edges(LineageOrigin.QUERY_LOG).remove(List.of("s.b.x>s.c.x"));
        propagate();
        assertThat(tags("s.c.x")).isEmpty();
        assertThat(labels("s.b.x")).containsExactly(PROPAGATED);

        crawl(table("s.b", "x"), table("s.c", "x"), table("s.d", "x"));
        propagate();

        assertThat(tags("s.b.x")).isEmpty();
    }

    @Test
    void aViewsVerdictThatRepeatsItsInputIsRejectedWithIt() {
        link(LineageOrigin.VIEW, "s.a.x", "s.d.x", true);
        classify("s.a.x", EMAIL);
        classify("s.d.x", EMAIL);
        classify("s.b.x", EMAIL);
        propagate();
        assertThat(labels("s.d.x")).containsExactly(PROPAGATED);

        untag("s.a.x", EMAIL);

        assertThat(tags("s.d.x")).isEmpty();
        assertThat(labels("s.b.x")).containsExactly(EMAIL + " CLASSIFIER");
    }

    @Test
    void aFieldsTagReachesItsColumnAndWhatIsMadeOfThat() {
        ColumnDefinition field = ColumnDefinition.of("mail", "text", LogicalType.of(Kind.STRING));
        crawl(
                table("s.a")
                        .column(ColumnDefinition.of("x", "struct", field.type())
                                .withNativeId("1")
                                .withFields(List.of(field))),
                table("s.b", "x"));
        tag("s.a.x.mail", EMAIL);
        assertThat(path("s.b.x")).containsExactly(id("s.a.x.mail"), id("s.a.x"));

        untag("s.a.x", EMAIL);
        profile("s.a.x", Instant.now(), withMin("{mail: ann}"));

        assertThat(history(id("s.a.x"))).extracting(ColumnProfile::figures).containsExactly(Figures.NONE);
    }

    @Test
    void aUsersOwnKindIsSensitiveOnceDeclared() {
        profile("s.a.x", Instant.now(), withMin("B-17"));
        tag("s.a.x", "staff.badge");
        assertThat(tags("s.b.x")).isEmpty();

        new Verdicts(catalog.database()).declareKinds(Set.of("staff.badge"));
        assertThat(history(id("s.a.x"))).extracting(ColumnProfile::figures).containsExactly(Figures.NONE);
        propagate();

        assertThat(labels("s.c.x")).containsExactly("staff.badge PROPAGATED");
    }

    @Test
    void aColumnThatCannotBeReadKeepsWhatItsValuesShowed() {
        classify("s.a.x", EMAIL);
        new Verdicts(catalog.database()).replace(asset("s.a").id(), List.of(), Set.of());
        assertThat(tags("s.a.x")).hasSize(1);

        classify("s.a.x");

        assertThat(tags("s.a.x")).isEmpty();
    }

    @Test
    void costsFewQueriesWithoutTagsAndWritesNothingWhenNothingChanged() {
        long statements = catalog.database().statementCount();
        propagate();
        assertThat(catalog.database().statementCount() - statements).isLessThanOrEqualTo(6);

        classify("s.a.x", EMAIL);
        propagate();
        long change = changeNumber();
        classify("s.a.x", EMAIL);
        propagate();

        assertThat(changeNumber()).isEqualTo(change);
    }

    @Test
    void listsSensitiveColumnsInPages() {
        classify("s.a.x", EMAIL);
        propagate();
        tag("s.d.x", "PII.other");
        SensitiveColumns columns = catalog.sensitiveColumns();

        assertThat(columns.page(null, source.id(), false, id("s.a.x"), 2))
                .isEqualTo(new Page<>(List.of(id("s.b.x"), id("s.c.x")), 4, true));
        assertThat(columns.page("PII.other", null, false, null, 9).items()).containsExactly(id("s.d.x"));
        assertThat(columns.page(null, null, true, null, 9).items()).containsExactly(id("s.a.x"));
    }

    private long id(String path) {
        return asset(path).id();
    }

    private List<Long> path(String column) {
        Tag.Inheritance inheritance = tags(column).get(0).inheritance();
        return catalog.sensitiveColumns().paths(List.of(inheritance)).get(inheritance);
    }

    private long changeNumber() {
        return catalog.database().sql().selectFrom(CATALOG_STATE).fetchSingle(CATALOG_STATE.CHANGE_NUMBER);
    }
}
