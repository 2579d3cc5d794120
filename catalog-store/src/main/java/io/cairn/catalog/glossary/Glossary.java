package io.cairn.catalog.glossary;

import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.GLOSSARY_TERM;
import static io.cairn.catalog.jooq.Tables.TERM_LINK;

import io.cairn.catalog.search.TextMatch;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** Reads terms and their links. Names are matched in any case. */
public final class Glossary {
    private final DSLContext sql;

    public Glossary(Database database) {
        this(database.sql());
    }

    Glossary(DSLContext sql) {
        this.sql = sql;
    }

    static String fold(String name) {
        return Stored.text(name).strip().toLowerCase(Locale.ROOT);
    }

    public Optional<Term> find(String name) {
        return sql.selectFrom(GLOSSARY_TERM)
                .where(GLOSSARY_TERM.FOLDED_NAME.eq(fold(name)))
                .fetchOptional(Glossary::toTerm);
    }

    /** As {@link #find}, but throws {@link CairnException} when there is none. */
    public Term get(String name) {
        return find(name)
                .orElseThrow(() -> new CairnException(
                        ErrorCode.NOT_FOUND, "The glossary has no term '" + name + "'. Create it first."));
    }

    /** The terms that have every word of the text: first the one of that name, then matches in names, then the rest. */
    public List<Term> matching(String text) {
        TextMatch match = TextMatch.of(text);
        return sql.selectFrom(GLOSSARY_TERM).fetch(Glossary::toTerm).stream()
                .filter(term -> match.isIn(term.name() + " " + term.definition()))
                .sorted(Comparator.comparing((Term term) -> !fold(term.name()).equals(fold(text)))
                        .thenComparing(term -> !match.isIn(term.name()))
                        .thenComparing(term -> fold(term.name())))
                .toList();
    }

    /** Each asset's terms, by name. */
    public Map<Long, List<Term>> termsOf(Collection<Long> assetIds) {
        return Batches.fetchGroups(assetIds, batch -> linked(TERM_LINK.ASSET_ID.in(batch)));
    }

    /** Of a few hundred datasets at most and of their columns, with entries only where there are terms. */
    public Map<Long, List<Term>> withinDatasets(List<Long> datasetIds) {
        return linked(TERM_LINK
                .ASSET_ID
                .in(datasetIds)
                .orExists(DSL.selectOne()
                        .from(DATASET_COLUMN)
                        .where(DATASET_COLUMN.ID.eq(TERM_LINK.ASSET_ID), DATASET_COLUMN.DATASET_ID.in(datasetIds))));
    }

    /** The ids of each term's assets. */
    public Map<Long, List<Long>> assetsOf(Collection<Long> termIds) {
        return Batches.fetchGroups(
                termIds,
                batch -> sql.selectFrom(TERM_LINK)
                        .where(TERM_LINK.TERM_ID.in(batch))
                        .fetchGroups(TERM_LINK.TERM_ID, TERM_LINK.ASSET_ID));
    }

    private Map<Long, List<Term>> linked(Condition links) {
        return sql.select(GLOSSARY_TERM.fields())
                .select(TERM_LINK.ASSET_ID)
                .from(TERM_LINK)
                .join(GLOSSARY_TERM)
                .on(GLOSSARY_TERM.ID.eq(TERM_LINK.TERM_ID))
                .where(links)
                .orderBy(GLOSSARY_TERM.FOLDED_NAME)
                .fetchGroups(TERM_LINK.ASSET_ID, Glossary::toTerm);
    }

    private static Term toTerm(Record row) {
        return new Term(
                row.get(GLOSSARY_TERM.ID),
                row.get(GLOSSARY_TERM.NAME),
                row.get(GLOSSARY_TERM.DEFINITION),
                row.get(GLOSSARY_TERM.VERSION),
                Instant.ofEpochMilli(row.get(GLOSSARY_TERM.EDITED_AT)));
    }
}
