package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.PERSON_TAG;
import static io.cairn.catalog.jooq.Tables.PROPAGATED_TAG;
import static io.cairn.catalog.jooq.Tables.SOURCE_TAG;
import static io.cairn.catalog.jooq.Tables.TAG_DECISION;
import static io.cairn.catalog.jooq.Tables.VERDICT;

import io.cairn.catalog.model.Tag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record5;
import org.jspecify.annotations.Nullable;

/** Merges people's tags, the source's, verdicts and propagated tags, so that each name appears once on an asset. */
final class TagReader {
    private final Map<Long, Map<String, Parts>> assets = new HashMap<>();

    private TagReader() {}

    /** By name, with entries only for the assets that have tags. */
    static Map<Long, List<Tag>> read(DSLContext sql, Function<Field<Long>, Condition> wanted) {
        TagReader reader = new TagReader();
        sql.select(PERSON_TAG.ASSET_ID, PERSON_TAG.NAME, TAG_DECISION.DECISION)
                .from(PERSON_TAG)
                .leftJoin(TAG_DECISION)
                .on(TAG_DECISION.ASSET_ID.eq(PERSON_TAG.ASSET_ID), TAG_DECISION.NAME.eq(PERSON_TAG.NAME))
                .where(wanted.apply(PERSON_TAG.ASSET_ID))
                .forEach(row -> reader.add(row.value1(), row.value2(), Tag.Origin.PERSON).decision =
                        row.value3() == null ? null : Tag.Decision.valueOf(row.value3()));
        sql.select(SOURCE_TAG.ASSET_ID, SOURCE_TAG.NAME)
                .from(SOURCE_TAG)
                .where(wanted.apply(SOURCE_TAG.ASSET_ID), SourceTags.standing())
                .forEach(row -> reader.add(row.value1(), row.value2(), Tag.Origin.SOURCE));
        List<Record5<Long, String, Double, String, Boolean>> verdicts = sql.select(
                        VERDICT.COLUMN_ID, VERDICT.NAME, VERDICT.CONFIDENCE, VERDICT.EVIDENCE, VERDICT.STANDING)
                .from(VERDICT)
                .where(wanted.apply(VERDICT.COLUMN_ID))
                .fetch();
        verdicts.stream()
                .filter(Record5::value5)
                .forEach(row -> reader.add(row.value1(), row.value2(), Tag.Origin.CLASSIFIER));
        sql.select(PROPAGATED_TAG.COLUMN_ID, PROPAGATED_TAG.NAME, PROPAGATED_TAG.PREVIOUS_ID, PROPAGATED_TAG.ROOT_ID)
                .from(PROPAGATED_TAG)
                .where(wanted.apply(PROPAGATED_TAG.COLUMN_ID))
                .forEach(row -> reader.add(row.value1(), row.value2(), Tag.Origin.PROPAGATED).inheritance =
                        new Tag.Inheritance(row.value2(), row.value3(), row.value4()));
        for (var verdict : verdicts) {
            Parts parts = reader.assets.getOrDefault(verdict.value1(), Map.of()).get(verdict.value2());
            if (parts != null) {
                parts.confidence = verdict.value3();
                parts.evidence = verdict.value4();
            }
        }
        Map<Long, List<Tag>> tags = new HashMap<>();
        reader.assets.forEach((id, byName) ->
                tags.put(id, byName.values().stream().map(Parts::toTag).toList()));
        return tags;
    }

    /** The first origin to add a name keeps it. */
    private Parts add(long assetId, String name, Tag.Origin origin) {
        return assets.computeIfAbsent(assetId, id -> new TreeMap<>())
                .computeIfAbsent(name, unused -> new Parts(name, origin));
    }

    private static final class Parts {
        private final String name;
        private final Tag.Origin origin;
        private @Nullable Double confidence;
        private @Nullable String evidence;
        private Tag.@Nullable Inheritance inheritance;
        private Tag.@Nullable Decision decision;

        Parts(String name, Tag.Origin origin) {
            this.name = name;
            this.origin = origin;
        }

        Tag toTag() {
            return new Tag(name, origin, confidence, evidence, inheritance, decision);
        }
    }
}
