package io.cairn.services;

import io.cairn.catalog.model.Source;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Fingerprint;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.CrawlSpecification;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.Pipelines;
import io.cairn.pipelines.secrets.Secrets;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Registers a source with its metadata pipeline and its secret, all or nothing. */
public final class Registration {
    private static final int LONGEST_NAME = 200;

    private final Database database;
    private final Secrets secrets;

    Registration(Database database, Secrets secrets) {
        this.database = database;
        this.secrets = secrets;
    }

    /** Registers a shallow crawl. */
    public Pipeline register(ReachableSource target, @Nullable String name, Scope scope) {
        return register(target, name, CrawlOptions.shallow(scope));
    }

    /**
     * Finds or creates the source that the address belongs to, and makes its pipeline crawl with the given options.
     *
     * @param name the source's name; null to find it by the address, or else to make one up
     */
    public Pipeline register(ReachableSource target, @Nullable String name, CrawlOptions options) {
        if (name != null
                && (name.isBlank()
                        || name.length() > LONGEST_NAME
                        || name.chars().anyMatch(Character::isISOControl))) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME,
                    "A source's name must have 1 to " + LONGEST_NAME + " printable characters.");
        }
        return database.writeAndGet(transaction -> {
            Source source = new SourceMatch(transaction, target).findOrCreate(name);
            String pipeline = pipelineName(transaction.sql(), source, target);
            Map<String, String> entries = target.address().secrets();
            String secret = secretName(pipeline, target.address());
            secrets.replace(transaction, secret, entries);
            return Pipelines.save(
                    transaction,
                    pipeline,
                    source.id(),
                    new CrawlSpecification(target.address().toString(), entries.isEmpty() ? null : secret, options));
        });
    }

    /**
     * Each address, with its login, has a secret of its own. A run that was queued or begun before the pipeline got
     * another address would otherwise send the new password to the old server, or under the old login.
     */
    private static String secretName(String pipeline, Address address) {
        return "pipeline:" + pipeline + ":" + new Fingerprint().add(address);
    }

    /** A source's first pipeline has the source's name. Each further database crawled in it gets one of its own. */
    private static String pipelineName(DSLContext sql, Source source, ReachableSource target) {
        String database = target.location().database();
        String longer = source.name() + "-" + Objects.requireNonNullElse(database, "all");
        return Stream.concat(Stream.of(source.name()), SourceMatch.numbered(longer))
                .filter(name -> Pipelines.byName(sql, name)
                        .map(taken -> crawlsSame(taken, source, target))
                        .orElse(true))
                .findFirst()
                .orElseThrow();
    }

    private static boolean crawlsSame(Pipeline pipeline, Source source, ReachableSource target) {
        String database = target.location().database();
        return pipeline.sourceId() == source.id() && Objects.equals(database, databaseOf(pipeline, target.connector()));
    }

    private static @Nullable String databaseOf(Pipeline pipeline, Connector connector) {
        try {
            return connector
                    .locate(Address.parse(pipeline.specification().address()))
                    .database();
        } catch (CairnException e) {
            // A file that has moved no longer has a location; the new address takes its place.
            return null;
        }
    }
}
