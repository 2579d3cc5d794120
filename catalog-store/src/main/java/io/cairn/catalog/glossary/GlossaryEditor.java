package io.cairn.catalog.glossary;

import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.GLOSSARY_TERM;
import static io.cairn.catalog.jooq.Tables.TERM_LINK;

import io.cairn.catalog.audit.AuditTrail;
import io.cairn.catalog.curation.WrittenText;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Changes terms and their links. */
public final class GlossaryEditor {
    private final Database database;
    private final String actor;

    /** @param actor whom the audit trail names */
    public GlossaryEditor(Database database, String actor) {
        this.actor = actor;
        this.database = database;
    }

    public Term create(String name, String definition) {
        String cleanName = WrittenText.label("term", name);
        WrittenText.checkProse("definition", definition);
        return database.writeAndGet(transaction -> {
            requireFree(transaction, cleanName);
            transaction
                    .sql()
                    .insertInto(GLOSSARY_TERM)
                    .set(GLOSSARY_TERM.ID, transaction.nextId())
                    .set(GLOSSARY_TERM.NAME, cleanName)
                    .set(GLOSSARY_TERM.FOLDED_NAME, Glossary.fold(cleanName))
                    .set(GLOSSARY_TERM.DEFINITION, definition)
                    .set(GLOSSARY_TERM.VERSION, 1L)
                    .set(GLOSSARY_TERM.EDITED_AT, transaction.now())
                    .execute();
            AuditTrail.record(transaction, actor, "create", "term:" + cleanName, definition);
            return get(transaction, cleanName);
        });
    }

    /** What is null stays as it is. Refused with {@link ErrorCode#CONFLICT} if the expected version is stale. */
    public Term update(
            String name, @Nullable String newName, @Nullable String definition, @Nullable Long expectedVersion) {
        if (definition != null) {
            WrittenText.checkProse("definition", definition);
        }
        return database.writeAndGet(transaction -> {
            Term term = get(transaction, name);
            WrittenText.checkVersion("The term '" + term.name() + "'", term.version(), expectedVersion);
            String cleanName = newName == null ? term.name() : WrittenText.label("term", newName);
            if (!Glossary.fold(cleanName).equals(Glossary.fold(term.name()))) {
                requireFree(transaction, cleanName);
                reindex(transaction, assetsOf(term));
            }
            transaction
                    .sql()
                    .update(GLOSSARY_TERM)
                    .set(GLOSSARY_TERM.NAME, cleanName)
                    .set(GLOSSARY_TERM.FOLDED_NAME, Glossary.fold(cleanName))
                    .set(GLOSSARY_TERM.DEFINITION, definition == null ? term.definition() : definition)
                    .set(GLOSSARY_TERM.VERSION, term.version() + 1)
                    .set(GLOSSARY_TERM.EDITED_AT, transaction.now())
                    .where(GLOSSARY_TERM.ID.eq(term.id()))
                    .execute();
            AuditTrail.record(
                    transaction, actor, "update", "term:" + term.name(), definition == null ? cleanName : definition);
            return get(transaction, cleanName);
        });
    }

    /** Removes its links too, and returns the term as it was. */
    public Term delete(String name) {
        return database.writeAndGet(transaction -> {
            Term term = get(transaction, name);
            reindex(transaction, assetsOf(term));
            transaction
                    .sql()
                    .deleteFrom(TERM_LINK)
                    .where(TERM_LINK.TERM_ID.eq(term.id()))
                    .execute();
            transaction
                    .sql()
                    .deleteFrom(GLOSSARY_TERM)
                    .where(GLOSSARY_TERM.ID.eq(term.id()))
                    .execute();
            AuditTrail.record(transaction, actor, "delete", "term:" + term.name(), term.definition());
            return term;
        });
    }

    public void link(Asset asset, String name) {
        if (asset instanceof Container) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, asset.fqn() + " is not a dataset or a column. Name one that is in it.");
        }
        database.write(transaction -> {
            transaction
                    .sql()
                    .insertInto(TERM_LINK, TERM_LINK.TERM_ID, TERM_LINK.ASSET_ID)
                    .values(get(transaction, name).id(), asset.id())
                    .onConflictDoNothing()
                    .execute();
            reindex(transaction, DSL.select(DSL.inline(asset.id())));
            AuditTrail.record(transaction, actor, "link term", asset.fqn().toString(), name);
        });
    }

    public void unlink(Asset asset, String name) {
        database.write(transaction -> {
            transaction
                    .sql()
                    .deleteFrom(TERM_LINK)
                    .where(TERM_LINK.TERM_ID.eq(get(transaction, name).id()), TERM_LINK.ASSET_ID.eq(asset.id()))
                    .execute();
            reindex(transaction, DSL.select(DSL.inline(asset.id())));
            AuditTrail.record(transaction, actor, "unlink term", asset.fqn().toString(), name);
        });
    }

    private static Term get(Transaction transaction, String name) {
        return new Glossary(transaction.sql()).get(name);
    }

    private static void requireFree(Transaction transaction, String name) {
        new Glossary(transaction.sql()).find(name).ifPresent(taken -> {
            throw new CairnException(
                    ErrorCode.CONFLICT,
                    "The glossary already has the term '" + taken.name() + "'. Edit it, or choose another name.");
        });
    }

    private static Select<Record1<Long>> assetsOf(Term term) {
        return DSL.select(TERM_LINK.ASSET_ID).from(TERM_LINK).where(TERM_LINK.TERM_ID.eq(term.id()));
    }

    private static void reindex(Transaction transaction, Select<Record1<Long>> assets) {
        transaction
                .sql()
                .update(DATASET)
                .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                .where(DATASET.ID.in(assets))
                .or(DATASET.ID.in(DSL.select(DATASET_COLUMN.DATASET_ID)
                        .from(DATASET_COLUMN)
                        .where(DATASET_COLUMN.ID.in(assets))))
                .execute();
    }
}
