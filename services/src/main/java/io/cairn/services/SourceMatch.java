package io.cairn.services;

import io.cairn.catalog.model.Source;
import io.cairn.catalog.model.SourceAddress;
import io.cairn.catalog.read.Sources;
import io.cairn.catalog.store.Transaction;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Location;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which source an address belongs to, so that no dataset enters the catalog twice. */
final class SourceMatch {
    private static final int LONGEST_MADE_NAME = 100;

    private final Transaction transaction;
    private final Connector connector;
    private final Location location;
    private final Map<Long, Source> sources;
    private final List<SourceAddress> onServer;

    SourceMatch(Transaction transaction, ReachableSource target) {
        this.transaction = transaction;
        this.connector = target.connector();
        this.location = target.location();
        this.sources = Sources.all(transaction.sql()).stream().collect(Collectors.toMap(Source::id, source -> source));
        this.onServer = Sources.addresses(transaction.sql()).stream()
                .filter(address -> address.server().equals(location.server()))
                .toList();
    }

    /** The name itself, then the name with -2, -3 and so on. */
    static Stream<String> numbered(String name) {
        return Stream.iterate(1, number -> number + 1).map(number -> number == 1 ? name : name + "-" + number);
    }

    Source findOrCreate(@Nullable String name) {
        Optional<Source> exact = ownerOf(location.database());
        Optional<Source> owner = exact.or(() -> ownerOf(null));
        if (owner.isPresent() && name != null && !owner.get().name().equals(name)) {
            throw new CairnException(
                    ErrorCode.CONFLICT,
                    "This address is already in the catalog as the source '"
                            + owner.get().name() + "'. Leave out --name, or give that name.");
        }
        Source source =
                owner.orElseGet(() -> name == null ? onSameServer().orElseGet(this::createUnnamed) : named(name));
        if (exact.isEmpty()) {
            Sources.addAddress(transaction, new SourceAddress(source.id(), location.server(), location.database()));
        }
        return source;
    }

    private Optional<Source> ownerOf(@Nullable String database) {
        return onServer.stream()
                .filter(address -> Objects.equals(address.database(), database))
                .findFirst()
                .map(address -> sources.get(address.sourceId()));
    }

    private Optional<Source> onSameServer() {
        return onServer.stream().findFirst().map(address -> sources.get(address.sourceId()));
    }

    /** Giving an existing source's name with a new address says that the source has moved, or has a second address. */
    private Source named(String name) {
        Source source = byName(name).orElseGet(() -> create(name));
        if (!source.engine().equals(connector.engine())) {
            throw new CairnException(
                    ErrorCode.CONFLICT,
                    "The source '" + name + "' is a " + source.engine() + " source, not " + connector.engine()
                            + ". Choose another name.");
        }
        return source;
    }

    private Source createUnnamed() {
        String plain = (connector.engine() + "-" + location.label())
                .replaceAll("[^\\p{L}\\p{Nd}_]+", "-")
                .replaceAll("-$", "");
        String shortened = plain.substring(0, Math.min(plain.length(), LONGEST_MADE_NAME));
        return create(numbered(shortened)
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
        return Sources.create(transaction, name, connector.engine(), connector.nameCase());
    }
}
