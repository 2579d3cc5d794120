package io.cairn.crawler.lineage;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.history.LoggedEdges;
import io.cairn.catalog.inventory.ResolvedDataset;
import io.cairn.catalog.lineage.EdgeWriter;
import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.store.Transaction;
import io.cairn.crawler.history.TableResolver;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The flows between lasting tables that a reading has gathered, kept true to the renames and drops that follow them.
 * The stored flows of a table are fetched when it is renamed or dropped, so a chain may span crawls.
 */
final class FlowGraph {
    private static final int MOST_WEIGHT = 400_000;

    private static final class Entry {
        final Flow flow;
        Instant seenAt;
        /** False for one that is only as it was stored. */
        boolean renewed;

        Entry(Flow flow, Instant seenAt) {
            this.flow = flow;
            this.seenAt = seenAt;
        }
    }

    private final TableResolver tables;
    private final LoggedEdges stored;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Map<List<String>, Set<String>> writers = new HashMap<>();
    private final Map<List<String>, Set<String>> readers = new HashMap<>();
    private final Set<List<String>> fetchedTables = new HashSet<>();
    private final Set<String> fetchedProducers = new HashSet<>();
    private long weight;

    FlowGraph(TableResolver tables, LoggedEdges stored) {
        this.tables = tables;
        this.stored = stored;
    }

    void add(String producer, Flow flow, Instant seenAt) {
        Entry entry = entries.get(producer);
        entry = entry == null ? insert(producer, flow, seenAt) : entry;
        entry.seenAt = seenAt.isAfter(entry.seenAt) ? seenAt : entry.seenAt;
        entry.renewed = true;
    }

    /** Removes and returns what flows into a table. */
    List<Flow> takeInto(List<String> table) {
        fetch(table);
        return take(writers, table).stream().map(entry -> entry.flow).toList();
    }

    /** Takes out a table that is gone for good. One that nothing was seen to fill stays, as the source that it was. */
    void bypass(List<String> table) {
        List<Flow> fillers = takeInto(table);
        if (fillers.stream().anyMatch(filler -> !filler.sources().isEmpty())) {
            Bypass bypass = new Bypass(table, fillers, tables.names().source().nameCase());
            for (Entry reader : take(readers, table)) {
                Flow flow = bypass.of(reader.flow);
                add(flow.producer(), flow, reader.seenAt);
            }
        }
    }

    boolean isFull() {
        return weight > MOST_WEIGHT;
    }

    /** Stores the flows into the tables that are wanted, and starts afresh. */
    void store(Transaction transaction, EdgeWriter writer, Predicate<List<String>> wanted) {
        List<Production> productions = new ArrayList<>();
        entries.forEach((producer, entry) -> {
            if (entry.renewed && wanted.test(entry.flow.target())) {
                entry.flow.toProduction(producer, entry.seenAt).ifPresent(productions::add);
            }
        });
        writer.replace(transaction, productions, LoggedEdges.basis(Instant.ofEpochMilli(transaction.now())));
        fetchedProducers.removeAll(entries.keySet());
        if (!fetchedProducers.isEmpty()) {
            writer.remove(transaction, fetchedProducers);
        }
        Stream.of(entries, writers, readers).forEach(Map::clear);
        Stream.of(fetchedTables, fetchedProducers).forEach(Set::clear);
        weight = 0;
    }

    private void fetch(List<String> table) {
        if (!fetchedTables.add(tables.key(table))) {
            return;
        }
        // A partition resolves to its parent, whose flows are not the partition's to take away.
        Optional<ResolvedDataset> dataset = tables.names()
                .find(table)
                .filter(found -> tables.key(found.path()).equals(tables.key(table)));
        for (Production production :
                dataset.map(found -> stored.touching(found.id())).orElse(List.of())) {
            if (fetchedProducers.add(production.producer()) && !entries.containsKey(production.producer())) {
                insert(production.producer(), Flow.of(production), production.seenAt());
            }
        }
    }

    private Entry insert(String producer, Flow flow, Instant seenAt) {
        Entry entry = new Entry(flow, seenAt);
        entries.put(producer, entry);
        producersOf(writers, flow.target()).add(producer);
        flow.sources().forEach(source -> producersOf(readers, source).add(producer));
        weight += flow.weight();
        return entry;
    }

    private List<Entry> take(Map<List<String>, Set<String>> index, List<String> table) {
        List<Entry> taken = new ArrayList<>();
        for (String producer : List.copyOf(index.getOrDefault(tables.key(table), Set.of()))) {
            Entry entry = requireNonNull(entries.remove(producer));
            producersOf(writers, entry.flow.target()).remove(producer);
            entry.flow.sources().forEach(source -> producersOf(readers, source).remove(producer));
            weight -= entry.flow.weight();
            taken.add(entry);
        }
        return taken;
    }

    private Set<String> producersOf(Map<List<String>, Set<String>> index, List<String> table) {
        return index.computeIfAbsent(tables.key(table), key -> {
            weight += 2;
            return new LinkedHashSet<>();
        });
    }
}
