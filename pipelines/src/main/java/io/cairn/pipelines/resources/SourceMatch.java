package io.cairn.pipelines.resources;

import io.cairn.catalog.model.Source;
import io.cairn.catalog.model.SourceAddress;
import io.cairn.catalog.read.Sources;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import io.cairn.connectors.spi.Location;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.Pipelines;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which source an address belongs to, so that no dataset enters the catalog twice. */
public final class SourceMatch {
    private static final int LONGEST_MADE_NAME = 100;

    private final Transaction transaction;
    private final String engine;
    private final NameCase nameCase;
    private final @Nullable String depot;
    private final Location location;
    private final Map<Long, Source> sources;
    private final List<SourceAddress> onServer;
    private final Optional<Source> sharing;

    /**
     * Use it only for an endpoint that has answered, so that a mistake registers nothing.
     *
     * @param sharing what {@link #sharing} found before the transaction began
     */
    public SourceMatch(Transaction transaction, Endpoint endpoint, Optional<Source> sharing) {
        this(
                transaction,
                endpoint.connector().engine(),
                endpoint.connector().nameCase(),
                endpoint.location(),
                endpoint.depot(),
                sharing);
    }

    /** For a system that another tool has reported. */
    public SourceMatch(Transaction transaction, String engine, NameCase nameCase, Location location) {
        this(transaction, engine, nameCase, location, null, Optional.empty());
    }

    private SourceMatch(
            Transaction transaction,
            String engine,
            NameCase nameCase,
            Location location,
            @Nullable String depot,
            Optional<Source> sharing) {
        this.sharing = sharing;
        this.transaction = transaction;
        this.engine = engine;
        this.nameCase = nameCase;
        this.depot = depot;
        this.location = location;
        this.sources = Sources.all(transaction.sql()).stream().collect(Collectors.toMap(Source::id, source -> source));
        this.onServer = Sources.addresses(transaction.sql()).stream()
                .filter(address -> address.server().equals(location.server()))
                .toList();
    }

    /** The name itself, then the name with -2, -3 and so on. */
    public static Stream<String> numbered(String name) {
        return Stream.iterate(1, number -> number + 1).map(number -> number == 1 ? name : name + "-" + number);
    }

    /** The source that the endpoint already belongs to, if any. */
    public static Optional<Long> known(Database database, Endpoint endpoint) {
        Location location = endpoint.location();
        return Sources.addresses(database.sql()).stream()
                .filter(address -> address.server().equals(location.server())
                        && (address.database() == null || address.database().equals(location.database())))
                .min(Comparator.comparing(address -> address.database() == null))
                .map(SourceAddress::sourceId);
    }

    /** For a new endpoint, the source that shows the same datasets through another server. It may ask the endpoint. */
    public static Optional<Source> sharing(Database database, Endpoint endpoint) {
        List<Source> candidates = Sources.all(database.sql()).stream()
                .filter(source -> source.serverId() != null
                        && source.engine().equals(endpoint.connector().engine()))
                .toList();
        if (candidates.isEmpty() || known(database, endpoint).isPresent()) {
            return Optional.empty();
        }
        return endpoint.connector()
                .sharedServer(endpoint.address())
                .flatMap(id -> candidates.stream()
                        .filter(source -> id.equals(source.serverId()))
                        .findFirst());
    }

    /** The source that a run of the pipeline reads. If its depot or its file now leads somewhere new, the source has moved there. */
    public static Source ofPipeline(Database database, Pipeline pipeline, Endpoint endpoint) {
        Optional<Source> same = known(database, endpoint)
                .filter(id -> id.equals(pipeline.sourceId()))
                .flatMap(new Sources(database)::byId);
        Optional<Source> sharing = same.isPresent() ? Optional.empty() : sharing(database, endpoint);
        return same.orElseGet(() -> database.writeAndGet(transaction -> {
            SourceMatch match = new SourceMatch(transaction, endpoint, sharing);
            Source source = match.register(match.owner()
                    .or(() -> Optional.ofNullable(match.sources.get(pipeline.sourceId()))
                            .filter(old ->
                                    old.engine().equals(endpoint.connector().engine())))
                    .orElseGet(match::unnamed));
            Pipelines.setSource(transaction, pipeline.id(), source.id());
            return source;
        }));
    }

    /** With no name, a new source is named after its depot, or else after its engine and host. */
    public Source findOrCreate(@Nullable String name) {
        Optional<Source> owner = owner();
        if (owner.isPresent() && name != null && !owner.get().name().equals(name)) {
            throw new CairnException(
                    ErrorCode.CONFLICT,
                    "This address is already in the catalog as the source '"
                            + owner.get().name() + "'. Leave out --name, or give that name.");
        }
        return register(owner.orElseGet(() -> name == null ? unnamed() : named(name)));
    }

    private Source register(Source source) {
        if (ownerOf(location.database()).isEmpty()) {
            Sources.addAddress(transaction, new SourceAddress(source.id(), location.server(), location.database()));
        }
        return source;
    }

    private Optional<Source> owner() {
        return ownerOf(location.database()).or(() -> ownerOf(null));
    }

    private Optional<Source> ownerOf(@Nullable String database) {
        return onServer.stream()
                .filter(address -> Objects.equals(address.database(), database))
                .findFirst()
                .map(address -> sources.get(address.sourceId()));
    }

    /** Giving an existing source's name with a new address says that the source has moved, or has a second address. */
    private Source named(String name) {
        Source source = byName(name).orElseGet(() -> create(name));

        if (!source.engine().equals(engine)) {
            throw new CairnException(
                    ErrorCode.CONFLICT,
                    "The source '" + name + "' is a " + source.engine() + " source, not " + engine
                            + ". Choose another name.");
        }
        return source;
    }

    private Source unnamed() {
        if (sharing.isPresent()) {
            return sharing.get();
        }
        if (depot != null) {
            return createNumbered(depot);
        }
        String plain = (engine + "-" + location.label())
                .replaceAll("[^\\p{L}\\p{Nd}_]+", "-")
                .replaceAll("-$", "");
        return onServer.stream()
                .findFirst()
                .map(address -> sources.get(address.sourceId()))
                .orElseGet(() -> createNumbered(plain.substring(0, Math.min(plain.length(), LONGEST_MADE_NAME))));
    }

    private Source createNumbered(String wanted) {
        return create(numbered(wanted)
                .filter(name -> byName(name).isEmpty())
                .findFirst()
                .orElseThrow());
    }

    private Optional<Source> byName(String name) {
        return sources.values().stream()
                .filter(source -> source.name().equals(name))
                .findFirst();
    }

    private Source create(String name) {
        return Sources.create(transaction, name, engine, nameCase);
    }
}
