package io.cairn.crawler.inventory;

import io.cairn.catalog.inventory.InventoryChanges;
import io.cairn.catalog.inventory.InventoryChanges.Outcome;
import io.cairn.catalog.inventory.InventoryWriter;
import io.cairn.catalog.inventory.ListingScope;
import io.cairn.catalog.model.Source;
import io.cairn.catalog.model.SourceAddress;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.schema.ContainerKind;
import io.cairn.crawler.Crawl;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.StageLog;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the source's inventory into the catalog, and reports what changed. */
public final class InventoryStage {
    public static final String NAME = "metadata";

    /** The count of the milliseconds spent reading the source, as against storing what was read. */
    public static final String READ_MILLIS = "readMillis";

    private static final String RENAMED = "renamed; the old names still resolve";

    private InventoryStage() {}

    public static void run(Crawl crawl, StageLog log) {
        String serverId = crawl.session().serverId().orElse(null);
        InventoryWriter writer = InventoryWriter.begin(
                crawl.catalog().database(),
                crawl.source(),
                crawl.session().login(),
                serverId,
                listingScope(crawl.scope()));
        StoringSink sink = new StoringSink(crawl, writer, log);
        long start = System.nanoTime();
        crawl.session().readInventory(crawl.scope(), sink);
        Duration reading = Duration.ofNanos(System.nanoTime() - start).minus(sink.timeStoring());
        InventoryChanges changes = writer.finish(crawl.run().forced());

        sink.storeTags();
        log.count("added", changes.count(Outcome.ADDED));
        log.count("changed", changes.count(Outcome.CHANGED) + (long) changes.count(Outcome.RENAMED));
        log.count("unchanged", changes.count(Outcome.UNCHANGED));
        log.count("retired", changes.count(Outcome.RETIRED));
        log.count("held", changes.count(Outcome.HELD));
        sink.addCounts();
        log.count(READ_MILLIS, reading.toMillis());

        note(
                crawl,
                log,
                changes.paths(Outcome.HELD),
                Note.Kind.HELD,
                "gone from the source, but more than half of what is in scope; --force retires them");
        note(
                crawl,
                log,
                changes.paths(Outcome.NEVER_SEEN_BY_LOGIN),
                Note.Kind.NOTICE,
                "not listed, but kept because this login has never seen them");
        note(crawl, log, changes.renamedContainers(), Note.Kind.NOTICE, RENAMED);
        note(crawl, log, changes.paths(Outcome.RENAMED), Note.Kind.NOTICE, RENAMED);
        note(crawl, log, changes.paths(Outcome.RETIRED), Note.Kind.NOTICE, "retired");
        if (serverId != null) {
            noteTwins(crawl, log, serverId);
        }
    }

    private static void note(Crawl crawl, StageLog log, List<List<String>> paths, Note.Kind kind, String reason) {
        paths.forEach(path -> log.note(kind, reason, crawl.nameOf(path)));
    }

    /** Clones share a server's id, so only a person can say whether two such sources are one. */
    private static void noteTwins(Crawl crawl, StageLog log, String serverId) {
        Map<Long, Set<String>> servers = crawl.catalog().sources().addresses().stream()
                .collect(Collectors.groupingBy(
                        SourceAddress::sourceId, Collectors.mapping(SourceAddress::server, Collectors.toSet())));
        Set<String> ours = servers.getOrDefault(crawl.source().id(), Set.of());
        for (Source other : crawl.catalog().sources().all()) {
            if (serverId.equals(other.serverId())
                    && Collections.disjoint(ours, servers.getOrDefault(other.id(), ours))) {
                log.note(
                        Note.Kind.NOTICE,
                        "has the same server id at another address, so it is this server or a clone of it",
                        other.fqn().toString());
            }
        }
    }

    public static ListingScope listingScope(Scope scope) {
        return new ListingScope() {
            @Override
            public boolean includesContainer(ContainerKind kind, String name) {
                return scope.includes(kind, name);
            }

            @Override
            public boolean includesNestedSchema(String name) {
                return scope.includesNestedSchema(name);
            }

            @Override
            public boolean includesDataset(String name) {
                return scope.includesDataset(name);
            }
        };
    }
}
