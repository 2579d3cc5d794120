package io.cairn.catalog;

import io.cairn.catalog.curation.Propagation;
import io.cairn.catalog.curation.Verdicts;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.lineage.EdgeWriter;
import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.lineage.Production.ColumnEdge;
import io.cairn.catalog.lineage.Production.ColumnName;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.catalog.model.Figures;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Tag;
import io.cairn.catalog.model.Understanding;
import io.cairn.catalog.profiles.ProfileWriter;
import io.cairn.core.Fqn;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Ways to tag, link and profile columns, for the tests of sensitive data. */
abstract class SensitiveSuite extends StoreSuite {
    static final String EMAIL = "pii.email";

    void link(String from, String to) {
        link(LineageOrigin.QUERY_LOG, from, to, true);
    }

    /** Each link has a producer of its own, named {@code from>to}. */
    void link(LineageOrigin origin, String from, String to, boolean carriesValues) {
        ColumnEdge edge = new ColumnEdge(name(from), name(to), ColumnRole.TRANSFORM, "f(x)", carriesValues);
        edges(origin)
                .replace(
                        List.of(new Production(
                                from + ">" + to,
                                null,
                                Understanding.FULL,
                                null,
                                Instant.EPOCH,
                                List.of(),
                                List.of(edge),
                                List.of())),
                        "");
    }

    EdgeWriter edges(LineageOrigin origin) {
        return new EdgeWriter(catalog.database(), new SourceNames(catalog.database(), source), origin, null);
    }

    private static ColumnName name(String column) {
        List<String> parts = Fqn.parse(column).parts();
        return new ColumnName(parts.subList(0, 2), parts.get(2));
    }

    Column column(String path) {
        return (Column) asset(path);
    }

    /** Gives the column these verdicts, and the others of its table none. */
    void classify(String path, String... tags) {
        Column column = column(path);
        new Verdicts(catalog.database())
                .replace(
                        column.datasetId(),
                        Arrays.stream(tags)
                                .map(tag -> new Verdicts.Finding(column.id(), tag, 0.9, "looks so"))
                                .toList(),
                        Set.of(column.id()));
    }

    void propagate() {
        Propagation.redo(catalog.database());
    }

    void tag(String path, String name) {
        catalog.curations().addTags(asset(path), List.of(name), null);
    }

    void untag(String path, String name) {
        catalog.curations().removeTags(asset(path), List.of(name), null);
    }

    List<Tag> tags(String path) {
        return catalog.curations().of(asset(path).id()).tags();
    }

    /** As {@code name ORIGIN}. */
    List<String> labels(String path) {
        return tags(path).stream().map(tag -> tag.name() + " " + tag.origin()).toList();
    }

    void profile(String path, Instant time, Figures figures) {
        Column column = column(path);
        DatasetProfile table = new DatasetProfile(time, 10, true, false, null);
        new ProfileWriter(catalog.database())
                .save(
                        column.datasetId(),
                        table,
                        List.of(new ColumnProfile(column.id(), table, 1L, 9L, null, null, figures)),
                        "marker",
                        "basis");
    }

    static Figures withMin(String value) {
        return new Figures(value, null, null, null, null, null, List.of(), List.of(), List.of());
    }

    List<ColumnProfile> history(long columnId) {
        return catalog.profiles().columnHistory(List.of(columnId)).get(columnId);
    }
}
